# The scenes of examples/ are compiled in, so that the program works from any folder.
file(GLOB_RECURSE scenes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scenes})

set(entries "")
foreach(scene IN LISTS scenes)
  cmake_path(RELATIVE_PATH scene BASE_DIRECTORY ${PROJECT_SOURCE_DIR}/examples OUTPUT_VARIABLE name)
  cmake_path(REMOVE_EXTENSION name LAST_ONLY)
  file(READ ${scene} text)
  string(APPEND entries "      {\"${name}\", R\"scene(${text})scene\"},\n")
endforeach()
configure_file(gallery.cpp.in gallery.cpp @ONLY)

add_library(pliant_gallery STATIC ${CMAKE_CURRENT_BINARY_DIR}/gallery.cpp open.cpp)
optimise_lightly(pliant_gallery)
target_include_directories(pliant_gallery PUBLIC ..)
target_link_libraries(pliant_gallery PUBLIC pliant_internals)
