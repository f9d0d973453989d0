add_test(NAME compose_test
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/compose-test $<TARGET_FILE:integration_test>)
# A first run compiles the whole program in the image.
set_tests_properties(compose_test PROPERTIES LABELS needs-docker TIMEOUT 2400 RUN_SERIAL ON)
