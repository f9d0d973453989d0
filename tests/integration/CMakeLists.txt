madang_test(integration_test
  rpc
  test_stack
)
add_dependencies(integration_test madang)
