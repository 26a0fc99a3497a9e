add_executable(feedback feedback.cpp)
target_link_libraries(feedback PRIVATE pliant::pliant)

add_executable(bend_a_beam bend_a_beam.cpp)
target_link_libraries(bend_a_beam PRIVATE pliant::pliant)

add_executable(steer_a_batch steer_a_batch.cpp)
target_link_libraries(steer_a_batch PRIVATE pliant::batch)
