add_subdirectory(frame)
add_subdirectory(realtime)

madang_executable(madang_bench
  CLI11::CLI11
  bench_realtime
)

# CLI11 is slow to optimise, and runs once.
set_source_files_properties(main.cc PROPERTIES COMPILE_OPTIONS -O1)
