madang_test(generated_test client content test_stack PkgConfig::JSONCPP)
add_dependencies(generated_test madang)
