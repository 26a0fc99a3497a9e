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
if(PLIANT_SANITIZE AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # The same checks as calls, which are quicker to compile.
  target_compile_options(core_tests PRIVATE --param=asan-instrumentation-with-call-threshold=0)
endif()
find_package(PNG REQUIRED)
target_link_libraries(core_tests PRIVATE PNG::PNG)
add_test_folder(properties)
add_test_folder(validation)
add_test_folder(gradients)
target_compile_options(gradients_tests PRIVATE -O0)
add_test_folder(batch)
target_sources(batch_tests PRIVATE properties/random_scene.cpp cuda/thread_device.cpp)
target_link_libraries(batch_tests PRIVATE pliant_batch_internals)
target_compile_options(batch_tests PRIVATE -O0)
add_subdirectory(cuda)

if(NOT PLIANT_SANITIZE)
  add_subdirectory(benchmark EXCLUDE_FROM_ALL)
endif()

add_test_folder(native)
target_compile_options(native_tests PRIVATE -O0)
target_link_libraries(native_tests PRIVATE PNG::PNG pliant::optimize pliant_server pliant_study)
add_dependencies(native_tests pliant_cli feedback evolve_walker density_gradient)
target_compile_definitions(native_tests PRIVATE PLIANT_PROGRAM="$<TARGET_FILE:pliant_cli>"
                                                $<$<BOOL:${PLIANT_SANITIZE}>:PLIANT_SANITIZE>)

foreach(folder IN ITEMS validation gradients batch native)
  leave_unsanitized(${folder}_tests)
endforeach()

add_test(NAME Format.GeneratedFilesAreUpToDate COMMAND pliant_describe check ${PROJECT_SOURCE_DIR})

# Any other build has it only so that the linter can read it.
add_executable(pliant_fuzz EXCLUDE_FROM_ALL fuzz/readers.cpp)
target_link_libraries(pliant_fuzz PRIVATE pliant_server nlohmann_json::nlohmann_json)
target_link_options(pliant_fuzz PRIVATE -fsanitize=fuzzer)
