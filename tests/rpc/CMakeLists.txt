madang_test(rpc_test quest_grpc rpc test_stack)
