madang_library(bot walk)
