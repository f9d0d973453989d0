madang_library(room_loop base Boost::headers)
