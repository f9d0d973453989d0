madang_test_library(test_support base)

# Only this file knows where the checkout is, so that the compiler cache serves all the others.
set_source_files_properties(files.cc PROPERTIES
  COMPILE_DEFINITIONS "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")
