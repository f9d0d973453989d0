madang_test(local_test test_stack)
