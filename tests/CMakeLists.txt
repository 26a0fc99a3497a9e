find_package(GTest REQUIRED)
find_package(Threads REQUIRED)
include(GoogleTest)

# One program for each folder of tests.
function(add_test_folder folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${folder}_tests ${sources})
  target_include_directories(${folder}_tests PRIVATE .)
  target_compile_definitions(${folder}_tests PRIVATE PLIANT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${folder}_tests PRIVATE pliant_internals nlohmann_json::nlohmann_json GTest::gmock_main)
  optimise_lightly(${folder}_tests)
  gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES LABELS ${folder})
endfunction()

add_test_folder(core)
target_compile_options(core_tests PRIVATE -O0)
add_test_folder(properties)
add_test_folder(validation)
add_test_folder(batch)
target_sources(batch_tests PRIVATE properties/random_scene.cpp)
target_link_libraries(batch_tests PRIVATE pliant_batch_internals)
target_compile_options(batch_tests PRIVATE -O0)
add_subdirectory(cuda)

if(NOT PLIANT_SANITIZE)
  add_subdirectory(benchmark)
endif()

add_test_folder(native)
target_link_libraries(native_tests PRIVATE pliant_study)
add_dependencies(native_tests pliant_cli feedback)
target_compile_definitions(native_tests PRIVATE PLIANT_PROGRAM="$<TARGET_FILE:pliant_cli>"
                                                $<$<BOOL:${PLIANT_SANITIZE}>:PLIANT_SANITIZE>)
