madang_library(path content)
