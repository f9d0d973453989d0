madang_library(room_loop base telemetry Boost::headers)
