madang_library(auth base)
target_link_libraries(auth PRIVATE madang_crypto process telemetry OpenSSL::Crypto)
