add_subdirectory(rules)

madang_library(quest madang_crypto quest_rules quest_grpc inventory_grpc operations postgres rpc watch)
