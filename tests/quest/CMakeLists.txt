madang_test(quest_test audit inventory quest test_stack)
