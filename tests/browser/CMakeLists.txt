# scripts/test --all makes build/python.
add_test(NAME browser_test
  COMMAND ${PROJECT_BINARY_DIR}/python/bin/python -B -m pytest -q -rs -p no:cacheprovider
          ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(browser_test PROPERTIES
  LABELS needs-browser TIMEOUT 900 ENVIRONMENT MADANG=$<TARGET_FILE:madang>)
# Chromium drops its requests whenever a container adds or removes a network interface.
set_tests_properties(browser_test PROPERTIES RESOURCE_LOCK network_interfaces)
