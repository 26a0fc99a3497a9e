add_executable(pliant_bench main.cpp baseline.cpp contenders.cpp memory.cpp)
target_compile_definitions(pliant_bench PRIVATE PLIANT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(pliant_bench PRIVATE pliant_internals)
# What is measured must not be inlined into what measures it.
set_source_files_properties(baseline.cpp memory.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
