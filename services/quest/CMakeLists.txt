add_subdirectory(rules)

madang_library(quest quest_rules quest_grpc inventory_grpc operations postgres rpc watch
  OpenSSL::Crypto)
