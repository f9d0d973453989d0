add_subdirectory(base)
add_subdirectory(content)
add_subdirectory(telemetry)
