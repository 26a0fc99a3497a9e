add_executable(pliant_bench main.cpp baseline.cpp batches.cpp contenders.cpp files.cpp gradients.cpp memory.cpp programs.cpp)
target_compile_definitions(pliant_bench PRIVATE PLIANT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(pliant_bench PRIVATE pliant_internals)
# What is measured must not be inlined into what measures it.
set_source_files_properties(baseline.cpp memory.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(pliant_bench_batch batch_run.cpp)
target_compile_definitions(pliant_bench_batch PRIVATE PLIANT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(pliant_bench_batch PRIVATE pliant::batch)
add_dependencies(pliant_bench pliant_bench_batch)
target_compile_definitions(pliant_bench PRIVATE PLIANT_BENCH_BATCH="$<TARGET_FILE:pliant_bench_batch>")

add_executable(pliant_bench_steering steering.cpp)
target_link_libraries(pliant_bench_steering PRIVATE pliant::batch)

# A program of its own, so that its copy of the step cannot stand in for the one that is timed.
add_executable(pliant_bench_gpu gpu_counts.cpp)
target_compile_definitions(pliant_bench_gpu PRIVATE PLIANT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(pliant_bench_gpu PRIVATE pliant_batch_internals)
add_dependencies(pliant_bench pliant_bench_gpu)
target_compile_definitions(pliant_bench PRIVATE PLIANT_BENCH_GPU="$<TARGET_FILE:pliant_bench_gpu>")
