add_subdirectory(calls)
add_subdirectory(commands)
add_subdirectory(content)
add_subdirectory(frame)
add_subdirectory(login)
add_subdirectory(realtime)
add_subdirectory(seeded)
add_subdirectory(soak)
add_subdirectory(turn_in)

madang_executable(madang_bench
  CLI11::CLI11
  bench_calls
  bench_commands
  bench_content
  bench_login
  bench_realtime
  bench_soak
  bench_turn_in
)

# CLI11 is slow to optimise, and runs once.
set_source_files_properties(main.cc PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
