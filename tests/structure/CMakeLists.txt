madang_test(structure_test)

add_test(NAME reference_test COMMAND ${PROJECT_SOURCE_DIR}/scripts/reference --check)
