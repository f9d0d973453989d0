madang_library(local auth process rpc telemetry)
target_link_libraries(local PRIVATE health_grpc pq hiredis)
