madang_library(content base content_proto OpenSSL::Crypto)
