madang_library(bench_realtime bench_frame client Boost::headers)
