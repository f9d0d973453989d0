madang_library(room_gateway room_transport rpc)
