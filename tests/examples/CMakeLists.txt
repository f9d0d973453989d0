madang_test(examples_test test_stack)
add_dependencies(examples_test madang)
set_tests_properties(examples_test PROPERTIES LABELS needs-python3-grpcio)
