madang_test(quest_test inventory quest test_stack)
