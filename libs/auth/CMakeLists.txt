madang_library(auth base)
target_link_libraries(auth PRIVATE process telemetry OpenSSL::Crypto)
