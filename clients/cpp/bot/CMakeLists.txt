madang_library(bot content_analysis walk)
