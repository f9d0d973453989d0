# The web pages are compiled in, so that they are served from any folder, package or container.
set(web ${PROJECT_SOURCE_DIR}/clients/web)
file(GLOB_RECURSE pages CONFIGURE_DEPENDS RELATIVE ${web}
     ${web}/*.html ${web}/*.css ${web}/*.js ${web}/*.svg)
set(entries "")
foreach(page IN LISTS pages)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${web}/${page})
  file(READ ${web}/${page} text)
  string(APPEND entries "{\"/${page}\", R\"page(${text})page\"},\n")
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/pages/pages.inc CONTENT "@entries@" @ONLY)

madang_library(room_pages base)
