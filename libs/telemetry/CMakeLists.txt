madang_library(telemetry base PkgConfig::PROMETHEUS)
target_link_libraries(telemetry PRIVATE spdlog::spdlog ${CIVETWEB})
