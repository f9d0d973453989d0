add_subdirectory(inventory)
add_subdirectory(quest)
