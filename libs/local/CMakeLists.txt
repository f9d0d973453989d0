madang_library(local process telemetry)
target_link_libraries(local PRIVATE pq hiredis)
