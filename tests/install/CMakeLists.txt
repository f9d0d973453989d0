add_test(NAME package_test COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package-test ${PROJECT_BINARY_DIR})
# After the images, so that two tests do not make the same stand-in at once.
set_tests_properties(package_test PROPERTIES
  DEPENDS container_images LABELS needs-docker TIMEOUT 900 RESOURCE_LOCK network_interfaces)
