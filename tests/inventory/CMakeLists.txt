madang_test(inventory_test audit inventory test_stack)
