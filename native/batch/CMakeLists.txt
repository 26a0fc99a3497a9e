add_library(pliant_batch INTERFACE)
add_library(pliant::batch ALIAS pliant_batch)
target_include_directories(pliant_batch INTERFACE include)
target_link_libraries(pliant_batch INTERFACE pliant::pliant)
