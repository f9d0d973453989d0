add_subdirectory(rules)

madang_library(inventory madang_crypto inventory_rules inventory_grpc operations postgres rpc watch)
