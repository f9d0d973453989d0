# madang_fuzz(name [dependency...]) makes fuzz_<name> from <name>.cc; its seeds are in seeds/<name>.
# Outside the fuzz preset it is only compiled, so that it cannot go stale.
function(madang_fuzz name)
  if(MADANG_FUZZ)
    add_executable(fuzz_${name} ${name}.cc)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz_${name} OBJECT ${name}.cc)
  endif()
  target_link_libraries(fuzz_${name} PRIVATE ${ARGN})
  target_precompile_headers(fuzz_${name} REUSE_FROM source_pch)
endfunction()

madang_fuzz(client_frame content_loader room_session)
madang_fuzz(content content_loader)
madang_fuzz(text_map content_loader)
madang_fuzz(tiled content_loader)
