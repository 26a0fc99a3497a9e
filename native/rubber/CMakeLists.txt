# Fits a rubber's law to its test curves. Internal, for the program and for Python.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(pliant_rubber STATIC ${sources})
optimise_lightly(pliant_rubber)
target_include_directories(pliant_rubber PUBLIC ..)
target_link_libraries(pliant_rubber PUBLIC pliant_internals pliant_render)
