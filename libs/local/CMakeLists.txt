madang_library(local auth process telemetry PkgConfig::GRPC)
target_link_libraries(local PRIVATE pq hiredis)
