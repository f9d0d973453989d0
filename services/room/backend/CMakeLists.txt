madang_library(room_backend auth inventory_grpc quest_grpc room_loop rpc telemetry)
