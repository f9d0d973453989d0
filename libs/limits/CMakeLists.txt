madang_library(limits telemetry)
