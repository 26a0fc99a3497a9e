add_subdirectory(batch)
add_subdirectory(gallery)
add_subdirectory(cli)
