# What `cmake --install` and CPack lay out: the component "program", with its page, and the component "library".
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# The program finds the page from its own place, so these two folders are fixed. The page has a build of its own.
install(TARGETS pliant_cli DESTINATION bin COMPONENT program)
install(DIRECTORY web/dist/ DESTINATION share/pliant/web COMPONENT program OPTIONAL)
install(CODE "if(NOT EXISTS [[${PROJECT_SOURCE_DIR}/web/dist/index.html]])
  message(WARNING [[Installing without the playground, which ./run build makes.]])
endif()" COMPONENT program)
install(FILES docs/scene.schema.json DESTINATION share/pliant COMPONENT program)
install(FILES LICENSE DESTINATION share/doc/pliant RENAME copyright COMPONENT program)
install(FILES LICENSE DESTINATION share/doc/libpliant-dev RENAME copyright COMPONENT library)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/pliant)

# Installs pliant::NAME from TARGET, with the headers of FOLDER. The other arguments are internal targets that it links.
function(install_library name target folder)
  foreach(part IN ITEMS ${target} ${ARGN})
    get_property(folders TARGET ${part} PROPERTY INTERFACE_INCLUDE_DIRECTORIES)
    list(TRANSFORM folders REPLACE "^.+$" "$<BUILD_INTERFACE:\\0>")
    set_target_properties(${part} PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${folders}")
  endforeach()
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS ${target} ${ARGN} EXPORT ${name}-targets ARCHIVE COMPONENT library
          INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(DIRECTORY ${folder}/include/ TYPE INCLUDE COMPONENT library)
  install(EXPORT ${name}-targets NAMESPACE pliant:: DESTINATION ${package_folder} COMPONENT library)
endfunction()

if(HAS_CUDA)
  set(kernels pliant_kernels)
endif()
install_library(pliant pliant core pliant_internals)
install_library(batch pliant_batch native/batch pliant_cuda ${kernels})
install_library(optimize pliant_optimize native/optimize pliant_study)

configure_file(cmake/pliant-config.cmake.in package/pliant-config.cmake @ONLY)
write_basic_package_version_file(package/pliant-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/package/pliant-config.cmake
              ${PROJECT_BINARY_DIR}/package/pliant-config-version.cmake cmake/nlopt.cmake
        DESTINATION ${package_folder} COMPONENT library)

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_FILE_NAME pliant-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_VENDOR "The Pliant authors")
set(CPACK_PACKAGE_CONTACT ${CPACK_PACKAGE_VENDOR})
set(CPACK_STRIP_FILES ON)

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME pliant)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "The command line, the batch server and the playground.")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_RECOMMENDS fonts-liberation)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SUGGESTS xdg-utils)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libpliant-dev)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "The C++ libraries, their headers and their CMake package.")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS "libeigen3-dev, nlohmann-json3-dev, libpng-dev, libtbb-dev, libnlopt-dev")
include(CPack)
