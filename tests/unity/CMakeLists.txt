add_test(NAME csharp_test COMMAND ${PROJECT_SOURCE_DIR}/scripts/csharp --check)

function(madang_engine_test name tool)
  add_test(NAME ${name}_test COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}.py)
  set_tests_properties(${name}_test PROPERTIES LABELS needs-${tool} TIMEOUT 600 ENVIRONMENT
    "MADANG=$<TARGET_FILE:madang>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/browser")
endfunction()

madang_engine_test(unity mono)
madang_engine_test(godot godot)
