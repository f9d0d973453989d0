madang_library(room_transport room_grpc room_session rpc Boost::headers)
