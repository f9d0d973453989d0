madang_library(telemetry base)
target_link_libraries(telemetry PRIVATE spdlog::spdlog)
