add_subdirectory(inventory)
