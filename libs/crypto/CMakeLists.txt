# Plain "crypto" is OpenSSL's name.
madang_library(madang_crypto base)
target_link_libraries(madang_crypto PRIVATE OpenSSL::Crypto)
