madang_test(base_test base)
