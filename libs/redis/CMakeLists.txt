# Only the library is taken: hiredis's compiler flags would rule out the precompiled header.
madang_library(redis base telemetry ${HIREDIS_LINK_LIBRARIES})
