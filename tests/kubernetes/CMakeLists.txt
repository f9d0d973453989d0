add_test(NAME kubernetes_test
  COMMAND /usr/bin/python3 -B -m unittest discover --start-directory ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(kubernetes_test PROPERTIES
  LABELS needs-kubernetes TIMEOUT 600 ENVIRONMENT MADANG=$<TARGET_FILE:madang>)
