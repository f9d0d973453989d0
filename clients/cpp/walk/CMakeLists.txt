madang_library(walk client content path)
