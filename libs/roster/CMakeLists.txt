madang_library(roster base operations_proto redis absl::random_random)
