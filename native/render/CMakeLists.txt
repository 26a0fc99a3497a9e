# Figures and animations of runs. Internal, for the program.
find_package(PkgConfig REQUIRED)
pkg_check_modules(drawing REQUIRED IMPORTED_TARGET GLOBAL cairo-ft cairo-pdf cairo-png fontconfig cgif)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(pliant_render STATIC ${sources})
optimise_lightly(pliant_render)
target_link_libraries(pliant_render PUBLIC pliant_output PRIVATE PkgConfig::drawing)
