find_package(TBB 2021 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(pliant_batch ${sources})
add_library(pliant::batch ALIAS pliant_batch)
target_include_directories(pliant_batch PUBLIC include PRIVATE src)
target_link_libraries(pliant_batch PUBLIC pliant::pliant PRIVATE pliant_internals pliant_cuda TBB::tbb)
optimise_lightly(pliant_batch)

# The library with its private headers, for the project's own tests.
add_library(pliant_batch_internals INTERFACE)
target_include_directories(pliant_batch_internals INTERFACE src)
target_link_libraries(pliant_batch_internals INTERFACE pliant_batch pliant_cuda pliant_internals)
