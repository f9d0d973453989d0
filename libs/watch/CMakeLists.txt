madang_library(watch redis rpc)
