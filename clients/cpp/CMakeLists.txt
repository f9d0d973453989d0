madang_library(client replica)
target_link_libraries(client PRIVATE madang_crypto room_grpc rpc Boost::headers)

add_subdirectory(replica)
add_subdirectory(walk)
add_subdirectory(bot)
add_subdirectory(crowd)
