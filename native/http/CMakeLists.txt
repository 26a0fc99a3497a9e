# HTTP for the program's servers: connections, who may ask, routes and the page's files. Internal.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET GLOBAL cpp-httplib>=0.10)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(pliant_http STATIC ${sources})
optimise_lightly(pliant_http)
target_include_directories(pliant_http PUBLIC ..)
target_link_libraries(pliant_http PUBLIC pliant_internals
                                  PRIVATE PkgConfig::httplib Threads::Threads nlohmann_json::nlohmann_json)
