add_subdirectory(rules)

madang_library(quest quest_rules quest_grpc inventory_grpc migrations postgres rpc watch
  OpenSSL::Crypto)
