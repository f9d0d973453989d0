madang_test(client_test content_loader crowd)
