add_subdirectory(inventory)
add_subdirectory(quest)
add_subdirectory(room)
