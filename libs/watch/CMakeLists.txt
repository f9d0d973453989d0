madang_library(watch madang_crypto redis rpc)
