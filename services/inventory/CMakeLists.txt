madang_library(inventory content inventory_grpc operations postgres rpc watch OpenSSL::Crypto)
