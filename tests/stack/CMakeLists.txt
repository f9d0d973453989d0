madang_test_library(test_stack local test_support OpenSSL::Crypto)
