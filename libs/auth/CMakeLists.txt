madang_library(auth base)
target_link_libraries(auth PRIVATE OpenSSL::Crypto)
