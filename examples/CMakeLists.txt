add_executable(feedback feedback.cpp)
target_link_libraries(feedback PRIVATE pliant::pliant)
