madang_library(crowd bot room_grpc rpc)
