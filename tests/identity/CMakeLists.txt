madang_test(identity_test client inventory_grpc quest_grpc rpc test_stack OpenSSL::Crypto)
add_dependencies(identity_test madang)
