# The batch server: jobs, their database and their routes. Internal, for the program.
find_package(SQLiteCpp 3.2 REQUIRED)
find_package(TBB 2021 REQUIRED)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS openapi.json)
file(READ openapi.json document)
file(CONFIGURE OUTPUT openapi.inc CONTENT [[R"json(@document@)json"]] @ONLY)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(pliant_server STATIC ${sources})
optimise_lightly(pliant_server)
target_include_directories(pliant_server PUBLIC .. PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(pliant_server PRIVATE PLIANT_VERSION="${PROJECT_VERSION}")
target_link_libraries(pliant_server PUBLIC pliant_http pliant_study pliant_batch_internals SQLiteCpp
                                    PRIVATE PkgConfig::uriparser TBB::tbb nlohmann_json::nlohmann_json)
