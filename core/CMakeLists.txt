file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(pliant ${sources})
add_library(pliant::pliant ALIAS pliant)
target_compile_features(pliant PUBLIC cxx_std_20)
target_include_directories(pliant PUBLIC include PRIVATE src)
target_link_libraries(pliant PUBLIC Eigen3::Eigen PRIVATE nlohmann_json::nlohmann_json)

if(PLIANT_SANITIZE)
  # Optimising instrumented code is slow, and pays only where the time goes.
  list(FILTER sources EXCLUDE REGEX "/src/(driver|mesh|sparse)/")
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS -O0)
endif()

# The library with its private headers, for the project's own tests and back ends.
add_library(pliant_internals INTERFACE)
target_include_directories(pliant_internals INTERFACE src)
target_link_libraries(pliant_internals INTERFACE pliant)
