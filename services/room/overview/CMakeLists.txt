madang_library(room_overview overview_grpc room_hosting roster rpc telemetry)
