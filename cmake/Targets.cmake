# Each folder is one target, made of the .cc files that lie directly in it.

function(madang_folder_sources out)
  file(GLOB sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/*.cc)
  set(${out} ${sources} PARENT_SCOPE)
endfunction()

# Includes are written from the repository root, or as "madang/…" for generated code.
include_directories(${PROJECT_SOURCE_DIR})
include_directories(SYSTEM ${PROJECT_BINARY_DIR}/generated)

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cc CONTENT "")
add_library(source_pch OBJECT ${PROJECT_BINARY_DIR}/empty.cc)
target_precompile_headers(source_pch PRIVATE <cmake/pch.h>)

# madang_library(name [dependency...])
function(madang_library name)
  madang_folder_sources(sources)
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${ARGN})
  target_precompile_headers(${name} REUSE_FROM source_pch)
endfunction()

# madang_executable(name [dependency...])
function(madang_executable name)
  madang_folder_sources(sources)
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE ${ARGN})
  target_precompile_headers(${name} REUSE_FROM source_pch)
endfunction()
