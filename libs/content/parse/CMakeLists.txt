# The sample game is compiled in, so that it runs from any folder, package or container.
file(GLOB sample CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/content/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sample})
set(entries "")
foreach(path IN LISTS sample)
  get_filename_component(name ${path} NAME)
  file(READ ${path} text)
  string(APPEND entries "{\"content/${name}\", R\"sample(${text})sample\"},\n")
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/content/sample.inc CONTENT "@entries@" @ONLY)

madang_library(content_parse base content_proto PkgConfig::JSONCPP)
