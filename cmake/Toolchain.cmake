# Language level, warnings and the compiler cache.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

option(MADANG_WERROR "Treat compiler warnings as errors" ON)
add_compile_options(
  -pthread -Wall -Wextra
  # Designated initializers leave out defaulted members on purpose.
  -Wno-missing-field-initializers
  $<$<BOOL:${MADANG_WERROR}>:-Werror>)
add_link_options(-pthread)

find_program(CCACHE ccache)
if(CCACHE)
  # The base folder lets checkouts in different places share hits; the rest admits precompiled headers.
  set(CMAKE_CXX_COMPILER_LAUNCHER
    env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_DEPEND=1 CCACHE_INODECACHE=1 CCACHE_PCH_EXTSUM=1
    CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE})
  if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    # CMake would also pass the header's own path, in a form that ccache cannot make relative.
    set(CMAKE_CXX_COMPILE_OPTIONS_USE_PCH -include-pch <PCH_FILE>)
  endif()
endif()
