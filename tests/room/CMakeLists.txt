madang_test(room_test client inventory_grpc operations_grpc overview_grpc redis room_backend room_session rpc test_stack)
add_dependencies(room_test madang)
