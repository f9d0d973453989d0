madang_library(replica base room_proto)
