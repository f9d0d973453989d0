add_subdirectory(analysis)
add_subdirectory(loader)
add_subdirectory(maps)
add_subdirectory(parse)

madang_library(content content_parse madang_crypto)
