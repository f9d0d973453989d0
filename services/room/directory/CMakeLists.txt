madang_library(room_directory roster room_loop)
