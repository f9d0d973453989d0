madang_library(rpc auth limits telemetry PkgConfig::GRPC)
target_link_libraries(rpc PRIVATE google_rpc_proto ${GRPC_REFLECTION})
