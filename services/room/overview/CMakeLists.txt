madang_library(room_overview overview_grpc room_session roster rpc telemetry)
