# Each folder is one target, made of the .cc files that lie directly in it.

function(madang_folder_sources out)
  file(GLOB sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/*.cc)
  set(${out} ${sources} PARENT_SCOPE)
endfunction()

# Includes are written from the repository root, or as "madang/…" for generated code.
include_directories(${PROJECT_SOURCE_DIR})
include_directories(SYSTEM ${PROJECT_BINARY_DIR}/generated)

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cc CONTENT "")

# madang_pch(name [header...]): cmake/pch.h and the headers, for other targets to reuse.
function(madang_pch name)
  add_library(${name} OBJECT ${PROJECT_BINARY_DIR}/empty.cc)
  target_precompile_headers(${name} PRIVATE <cmake/pch.h> ${ARGN})
  # An upgraded header may still be dated before this is built: Ninja keeps it, and Clang must too.
  target_compile_options(${name} PRIVATE "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
  # A precompiled header names its checkout's paths, so each checkout makes its own. ccache hashes
  # this file in its place, and still checks every header that went into it.
  set_target_properties(${name} PROPERTIES CXX_COMPILER_LAUNCHER "")
  file(CONFIGURE OUTPUT CMakeFiles/${name}.dir/cmake_pch.hxx.pch.sum CONTENT "${name}")
endfunction()

madang_pch(source_pch)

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
