add_subdirectory(accounts)
add_subdirectory(backend)
add_subdirectory(loop)
add_subdirectory(replication)
add_subdirectory(session)
add_subdirectory(sim)
add_subdirectory(transport)

madang_library(room migrations redis room_accounts room_backend room_session room_transport)
