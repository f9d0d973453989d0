madang_test(client_test replica)
