madang_library(bench_realtime bench_frame client room_grpc rpc Boost::headers)
