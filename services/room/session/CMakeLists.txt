madang_library(room_session auth limits room_loop room_proto room_replication rpc telemetry)
