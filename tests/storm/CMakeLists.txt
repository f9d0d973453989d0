madang_test(storm_test inventory_grpc quest_grpc redis rpc test_stack)
add_dependencies(storm_test madang)
