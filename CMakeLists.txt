cmake_minimum_required(VERSION 3.25)
project(madang VERSION 0.3.0 LANGUAGES CXX)

include(CTest)
include(cmake/Toolchain.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

if(MADANG_TSAN)
  add_subdirectory(tests/sanitize)
  link_libraries($<LINK_LIBRARY:WHOLE_ARCHIVE,visible_sync>)
endif()

add_subdirectory(proto)
add_subdirectory(libs)
add_subdirectory(clients)
add_subdirectory(migrations)
add_subdirectory(services)
add_subdirectory(cli)
add_subdirectory(bench)

include(cmake/Install.cmake)

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
if(BUILD_TESTING OR MADANG_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
