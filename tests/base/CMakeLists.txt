madang_test(base_test base madang_crypto)
