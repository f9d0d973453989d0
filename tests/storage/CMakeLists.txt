madang_test(storage_test migrations postgres redis test_stack)
