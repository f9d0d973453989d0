madang_library(process base)
