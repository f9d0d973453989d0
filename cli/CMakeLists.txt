madang_executable(madang
  CLI11::CLI11
  audit
  bot
  content_loader
  fields
  inventory
  local
  migrations
  operations
  quest
  room
)

# CLI11 is slow to optimise, and runs once.
set_source_files_properties(main.cc PROPERTIES
  COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>
  COMPILE_DEFINITIONS "MADANG_VERSION=\"${PROJECT_VERSION}\"")
