add_test(NAME alerts_check COMMAND promtool check rules ${PROJECT_SOURCE_DIR}/deploy/alerts.yml)
add_test(NAME alerts_test COMMAND promtool test rules ${CMAKE_CURRENT_SOURCE_DIR}/alerts_test.yml)
set_tests_properties(alerts_check alerts_test PROPERTIES LABELS needs-promtool)
