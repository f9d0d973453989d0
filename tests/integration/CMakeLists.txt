madang_test(integration_test
  client
  content_loader
  inventory_grpc
  quest_grpc
  rpc
  test_stack
)
add_dependencies(integration_test madang)
