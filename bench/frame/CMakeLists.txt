madang_library(bench_frame local PkgConfig::JSONCPP)
