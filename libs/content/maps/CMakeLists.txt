madang_library(content_maps content ZLIB::ZLIB)
