# HTTP for the program's servers: connections, who may ask, routes and the page's files. Internal.
find_package(Boost 1.74 CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(uriparser REQUIRED IMPORTED_TARGET GLOBAL liburiparser)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(pliant_http STATIC ${sources})
optimise_lightly(pliant_http)
target_include_directories(pliant_http PUBLIC ..)
target_compile_definitions(pliant_http PRIVATE BOOST_BEAST_USE_STD_STRING_VIEW ZLIB_CONST)
target_link_libraries(pliant_http PUBLIC pliant_study PRIVATE Boost::headers PkgConfig::uriparser Threads::Threads
                                                              ZLIB::ZLIB)
