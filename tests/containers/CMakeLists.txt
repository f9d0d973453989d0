# A first run compiles the whole program in the image.
add_test(NAME container_images COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/images)
set_tests_properties(container_images PROPERTIES
  FIXTURES_SETUP container_images LABELS needs-docker TIMEOUT 2400 PROCESSORS 2 COST 1000
  RESOURCE_LOCK network_interfaces)

# madang_container_test(name [LABELS label...] COMMAND word...): a test that sources stack.sh.
function(madang_container_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "LABELS;COMMAND")
  add_test(NAME ${name} COMMAND ${test_COMMAND})
  set_tests_properties(${name} PROPERTIES
    FIXTURES_REQUIRED container_images LABELS "needs-docker;${test_LABELS}" TIMEOUT 900
    RESOURCE_LOCK network_interfaces)
endfunction()

madang_container_test(compose_test
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/compose-test $<TARGET_FILE:integration_test>)
madang_container_test(door_test LABELS needs-browser needs-grpcurl
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/door-test)
madang_container_test(backup_test
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/backup-test $<TARGET_FILE:madang>)

add_subdirectory(chaos)
