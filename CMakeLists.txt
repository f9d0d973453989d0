cmake_minimum_required(VERSION 3.25)
project(madang VERSION 0.1.0 LANGUAGES CXX)

include(CTest)
include(cmake/Toolchain.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

add_subdirectory(proto)
add_subdirectory(libs)
add_subdirectory(clients)
add_subdirectory(migrations)
add_subdirectory(services)
add_subdirectory(cli)
add_subdirectory(bench)

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
