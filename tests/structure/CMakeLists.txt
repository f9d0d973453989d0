madang_test(structure_test)
