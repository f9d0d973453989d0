madang_test_binary(chaos_referee content_loader crowd local inventory_grpc quest_grpc)
madang_container_test(chaos_test
  COMMAND ${CMAKE_COMMAND} -E env REFEREE=$<TARGET_FILE:chaos_referee> ${CMAKE_CURRENT_SOURCE_DIR}/run)
# It times the recovery from each fault.
set_tests_properties(chaos_test PROPERTIES RUN_SERIAL ON)
