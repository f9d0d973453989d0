madang_test(structure_test)

add_test(NAME reference_test COMMAND ${PROJECT_SOURCE_DIR}/scripts/reference --check)
add_test(NAME links_test COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/links.py)
