madang_test(grpcurl_test test_stack PkgConfig::JSONCPP)
add_dependencies(grpcurl_test madang)
set_tests_properties(grpcurl_test PROPERTIES LABELS needs-grpcurl)
