# Compiles every NNNN_name.sql in this folder into the library.

file(GLOB scripts CONFIGURE_DEPENDS [0-9]*.sql)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scripts})
set(entries "")
foreach(script IN LISTS scripts)
  get_filename_component(name ${script} NAME_WE)
  file(SHA256 ${script} checksum)
  file(READ ${script} sql)
  string(APPEND entries "{\"${name}\", \"${checksum}\", R\"sql(${sql})sql\"},\n")
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/migrations/scripts.inc CONTENT "@entries@" @ONLY)

madang_library(migrations postgres)
