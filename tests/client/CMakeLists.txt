madang_test(client_test bot)
