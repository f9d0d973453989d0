madang_library(inventory content inventory_grpc migrations postgres rpc watch OpenSSL::Crypto)
