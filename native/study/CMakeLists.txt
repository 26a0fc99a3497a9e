# What a batch runs and what comes of it: sweeps, plans and results. Internal, for the program and the server.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(pliant_study STATIC ${sources})
optimise_lightly(pliant_study)
target_include_directories(pliant_study PUBLIC ..)
target_link_libraries(pliant_study PUBLIC pliant_internals pliant::batch PRIVATE nlohmann_json::nlohmann_json)
