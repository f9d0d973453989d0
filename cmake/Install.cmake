# What `cmake --install` copies, and the Debian package that CPack makes of it.

include(GNUInstallDirs)

install(TARGETS madang)

# The program has the game, the pages and the migrations compiled in. These copies are for people:
# to start a game from, to import, to review, and to generate clients from.
set(share ${CMAKE_INSTALL_DATADIR}/madang)
install(DIRECTORY content migrations proto DESTINATION ${share}
  REGEX "CMakeLists\\.txt$|\\.(cc|h)$" EXCLUDE)
install(DIRECTORY clients/web DESTINATION ${share})

install(FILES README.md CHANGELOG.md CONTRIBUTING.md LICENSE TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY docs TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Madang authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Server-authoritative backend for online RPGs and party games")
set(CPACK_PACKAGE_DESCRIPTION "Runs a game that is written as data, and keeps its players' progress in
PostgreSQL. `madang dev` starts everything, with a sample game.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# `madang dev` runs the two stores' programs, and daily quests follow a time zone.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "postgresql, redis-server, tzdata")
include(CPack)
