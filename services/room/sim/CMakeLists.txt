madang_library(room_sim content path room_proto)
