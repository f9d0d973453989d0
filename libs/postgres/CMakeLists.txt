madang_library(postgres base telemetry PkgConfig::PQXX)
