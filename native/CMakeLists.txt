add_subdirectory(gallery)
add_subdirectory(study)
add_subdirectory(cli)
