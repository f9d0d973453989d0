madang_test(designer_test fields test_stack)
add_dependencies(designer_test madang)

foreach(pair "schema;python3-jsonschema" "graph;graphviz")
  list(POP_FRONT pair name tool)
  add_test(NAME ${name}_test COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}.py)
  set_tests_properties(${name}_test PROPERTIES
    LABELS needs-${tool} TIMEOUT 600 ENVIRONMENT MADANG=$<TARGET_FILE:madang>)
endforeach()
