add_subdirectory(content)
add_subdirectory(frame)
add_subdirectory(realtime)
add_subdirectory(soak)
add_subdirectory(turn_in)

madang_executable(madang_bench
  CLI11::CLI11
  bench_content
  bench_realtime
  bench_soak
  bench_turn_in
)

# CLI11 is slow to optimise, and runs once.
set_source_files_properties(main.cc PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
