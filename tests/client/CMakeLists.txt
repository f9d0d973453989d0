madang_test(client_test crowd)
