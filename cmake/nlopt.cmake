# Defines pliant::nlopt if NLopt is installed. Its own CMake package is of no use: Debian has two of that name.
find_path(NLOPT_INCLUDE_DIR nlopt.h)
find_library(NLOPT_LIBRARY nlopt)
if(NLOPT_INCLUDE_DIR AND NLOPT_LIBRARY AND NOT TARGET pliant::nlopt)
  add_library(pliant::nlopt UNKNOWN IMPORTED)
  set_target_properties(pliant::nlopt PROPERTIES IMPORTED_LOCATION ${NLOPT_LIBRARY}
                                                 INTERFACE_INCLUDE_DIRECTORIES ${NLOPT_INCLUDE_DIR})
endif()
