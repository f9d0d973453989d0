madang_test(generated_test client content_loader test_stack PkgConfig::JSONCPP)
add_dependencies(generated_test madang)
