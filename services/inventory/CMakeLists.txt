madang_library(inventory content madang_crypto inventory_grpc operations postgres rpc watch)
