madang_test(reload_test bot inventory_grpc operations quest_grpc test_stack)
add_dependencies(reload_test madang)
