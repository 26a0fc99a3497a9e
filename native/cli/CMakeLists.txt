find_package(CLI11 2.1 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(pliant_cli ${sources})
set_target_properties(pliant_cli PROPERTIES OUTPUT_NAME pliant)
optimise_lightly(pliant_cli)
target_compile_definitions(pliant_cli PRIVATE PLIANT_VERSION="${PROJECT_VERSION}")
target_link_libraries(pliant_cli PRIVATE pliant::optimize pliant_study pliant_server pliant_gallery CLI11::CLI11
                                         pliant_render pliant_rubber nlohmann_json::nlohmann_json)
