file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(pliant ${sources})
add_library(pliant::pliant ALIAS pliant)
target_compile_features(pliant PUBLIC cxx_std_20)
target_include_directories(pliant PUBLIC include PRIVATE src)
target_link_libraries(pliant PUBLIC Eigen3::Eigen PRIVATE nlohmann_json::nlohmann_json ${text_libraries})

# A browser decodes text and pictures itself, and a project that includes the library may do without PNG.
if(NOT EMSCRIPTEN)
  find_package(Threads REQUIRED)
  find_package(Iconv REQUIRED)
  target_link_libraries(pliant PRIVATE Threads::Threads Iconv::Iconv)
  find_package(PNG 1.6 QUIET)
  if(PNG_FOUND OR PROJECT_IS_TOP_LEVEL)
    find_package(PNG 1.6 REQUIRED)
    target_link_libraries(pliant PRIVATE PNG::PNG)
    target_compile_definitions(pliant PRIVATE PLIANT_PNG)
  endif()
endif()

# The step is compiled alone, so that no neighbour sways what is inlined into it.
set(hot ${sources})
list(FILTER hot INCLUDE REGEX "/src/driver/")
set_source_files_properties(${hot} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# A page has to download the module, so what only reads and sets up a scene is built for size.
if(EMSCRIPTEN)
  set(cold ${sources})
  list(FILTER cold INCLUDE REGEX "/src/(assembly|files|fitting|mesh|model|picture|probes|scene|simulation|solver|tables)/")
  # These use parts of the step, and the linker keeps just one copy of each: it must not be one that is built for size.
  list(FILTER cold EXCLUDE REGEX "/src/simulation/(fields|reading|placing|weighted_force)[.]cpp")
  list(REMOVE_ITEM sources ${cold})
  add_library(pliant_cold OBJECT ${cold})
  target_include_directories(pliant_cold PRIVATE include src)
  target_link_libraries(pliant_cold PRIVATE Eigen3::Eigen nlohmann_json::nlohmann_json ${text_libraries})
  optimise_for_size(pliant_cold)
  set_target_properties(pliant PROPERTIES SOURCES "${sources};$<TARGET_OBJECTS:pliant_cold>")
endif()

if(PLIANT_SANITIZE)
  target_compile_definitions(pliant PRIVATE PLIANT_SANITIZE)
  # Optimising instrumented code is slow, and pays only where the time goes.
  target_compile_options(pliant PRIVATE -O0)
  list(FILTER sources INCLUDE REGEX "/src/(driver|mesh|sparse)/")
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS -O1)
endif()

# The library with its private headers, for the project's own tests and back ends.
add_library(pliant_internals INTERFACE)
target_include_directories(pliant_internals INTERFACE src)
target_link_libraries(pliant_internals INTERFACE pliant nlohmann_json::nlohmann_json ${text_libraries})
