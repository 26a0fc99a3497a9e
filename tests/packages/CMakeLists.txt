# A project of a user's, which check.sh builds beside a copy of examples/.
cmake_minimum_required(VERSION 3.22)
project(user LANGUAGES CXX)

if(PLIANT_GIT)
  include(FetchContent)
  FetchContent_Declare(pliant GIT_REPOSITORY ${PLIANT_GIT} GIT_TAG ${PLIANT_COMMIT})
  FetchContent_MakeAvailable(pliant)
else()
  find_package(pliant 0.1 REQUIRED COMPONENTS batch optimize)
endif()

function(add_example source library)
  cmake_path(GET source STEM name)
  add_executable(${name} examples/${source})
  target_link_libraries(${name} PRIVATE ${library})
endfunction()

add_example(bend_a_beam.cpp pliant::pliant)
add_example(steer_a_batch.cpp pliant::batch)
add_example(design/evolve_walker.cpp pliant::optimize)
