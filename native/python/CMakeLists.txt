# Leaves the package `pliant` in python/ of the build folder.
find_package(Python 3.9 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

set(package ${PROJECT_BINARY_DIR}/python/pliant)
file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
python_add_library(pliant_python MODULE WITH_SOABI ${sources})
set_target_properties(pliant_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY $<1:${package}>
                                               CXX_VISIBILITY_PRESET hidden)
optimise_lightly(pliant_python)
target_compile_definitions(pliant_python PRIVATE PLIANT_VERSION="${PROJECT_VERSION}")
target_link_libraries(pliant_python PRIVATE pybind11::headers pliant::optimize pliant_batch_internals pliant_gallery
                                            pliant_render pliant_rubber)
target_link_options(pliant_python PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)

# Links, so that an edit needs no build.
file(GLOB entries CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/pliant pliant/*)
list(REMOVE_ITEM entries __pycache__)
file(MAKE_DIRECTORY ${package})
foreach(entry IN LISTS entries)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/pliant/${entry} ${package}/${entry} SYMBOLIC)
endforeach()
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/web/dist/embed/pliant-scene.js ${package}/pliant-scene.js SYMBOLIC)
