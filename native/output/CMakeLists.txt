# Results and designs for other programs: CSV, VTK, SVG and STL. Internal, for the program.
find_package(Boost 1.74 CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(pliant_output STATIC ${sources})
optimise_lightly(pliant_output)
target_link_libraries(pliant_output PUBLIC pliant_study PRIVATE Boost::headers)
