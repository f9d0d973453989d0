# Tests are not optimised: they compile several times faster, and the code under test still is.
add_compile_options(-O0)

madang_pch(test_pch <gmock/gmock.h>)
target_link_libraries(test_pch PRIVATE GTest::gmock)

# madang_test_library(name [dependency...]): helpers that several test binaries share.
function(madang_test_library name)
  madang_folder_sources(sources)
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC GTest::gmock ${ARGN})
  target_precompile_headers(${name} REUSE_FROM test_pch)
endfunction()

# madang_test_binary(name [dependency...]): one binary of the folder's tests.
function(madang_test_binary name)
  madang_folder_sources(sources)
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE test_support GTest::gmock_main ${ARGN})
  target_precompile_headers(${name} REUSE_FROM test_pch)
endfunction()

# madang_test(name [dependency...]): as above, and ctest runs the binary as one test.
function(madang_test name)
  madang_test_binary(${name} ${ARGN})
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endfunction()

add_subdirectory(support)
add_subdirectory(stack)

add_subdirectory(base)
add_subdirectory(content)
add_subdirectory(client)
add_subdirectory(room_sim)
add_subdirectory(local)
add_subdirectory(storage)
add_subdirectory(inventory)
add_subdirectory(faults)
add_subdirectory(rpc)
add_subdirectory(identity)
add_subdirectory(quest)
add_subdirectory(examples)
add_subdirectory(structure)
add_subdirectory(integration)
add_subdirectory(grpcurl)
add_subdirectory(containers)
add_subdirectory(room)
add_subdirectory(storm)
add_subdirectory(limits)
add_subdirectory(alerts)
add_subdirectory(browser)
add_subdirectory(unity)
