madang_library(audit inventory_proto migrations postgres)
