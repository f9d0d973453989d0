madang_library(operations content migrations operations_grpc roster rpc)
