madang_test(limits_test
  client
  inventory_grpc
  migrations
  quest_grpc
  room_grpc
  room_loop
  roster
  rpc
  test_stack
)
add_dependencies(limits_test madang)
