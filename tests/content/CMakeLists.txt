madang_test(content_test content test_stack)
add_dependencies(content_test madang)
