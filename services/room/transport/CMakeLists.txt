madang_library(room_transport room_grpc room_session rpc Boost::headers ${WSLAY})
target_link_libraries(room_transport PRIVATE PkgConfig::JSONCPP)
