madang_test(room_test bench_realtime client inventory_grpc room_session rpc test_stack)
add_dependencies(room_test madang)
