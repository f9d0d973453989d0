madang_library(bench_soak bench_frame content_loader crowd operations_grpc)
target_compile_definitions(bench_soak PRIVATE
  CROWD_GAME="${PROJECT_SOURCE_DIR}/clients/cpp/crowd/game")
