add_executable(feedback feedback.cpp)
target_link_libraries(feedback PRIVATE pliant::pliant)

add_executable(bend_a_beam bend_a_beam.cpp)
target_link_libraries(bend_a_beam PRIVATE pliant::pliant)

add_executable(steer_a_batch steer_a_batch.cpp)
target_link_libraries(steer_a_batch PRIVATE pliant::batch)

add_executable(evolve_walker design/evolve_walker.cpp)
target_link_libraries(evolve_walker PRIVATE pliant::optimize)
optimise_lightly(evolve_walker)

add_executable(density_gradient design/density_gradient.cpp)
target_link_libraries(density_gradient PRIVATE pliant::batch)
optimise_lightly(density_gradient)
