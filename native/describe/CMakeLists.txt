# Writes what follows from the description of the scene format. It is for `./run describe`, and is not installed.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(pliant_describe ${sources})
optimise_lightly(pliant_describe)
leave_unsanitized(pliant_describe)
target_link_libraries(pliant_describe PRIVATE pliant_internals)
