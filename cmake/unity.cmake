# Most of the time to compile a file goes to headers and templates that its neighbours use too. So a program is one
# batch, and a library is one for each folder. Unlike batches of a fixed size, these stay put when a file is added.
# A file stays alone if it has SKIP_UNITY_BUILD_INCLUSION or options of its own.

function(batch_sources target)
  get_target_property(type ${target} TYPE)
  get_target_property(root ${target} SOURCE_DIR)
  get_property(sources TARGET ${target} PROPERTY SOURCES)
  list(FILTER sources INCLUDE REGEX "[.]cpp$")
  list(LENGTH sources count)
  if(count LESS 2 OR NOT type MATCHES "EXECUTABLE|(STATIC|SHARED|MODULE|OBJECT)_LIBRARY")
    return()
  endif()

  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  # Compilers take an included source for a header: they would object to its anonymous namespace, and miss its unused
  # constants.
  set(warnings -Wno-subobject-linkage -Wunused-const-variable=2)
  target_compile_options(${target} PRIVATE "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:${warnings}>")
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${root} NORMALIZE)
    set(batch all)
    if(NOT type STREQUAL "EXECUTABLE")
      cmake_path(GET source PARENT_PATH folder)
      cmake_path(GET folder FILENAME batch)
    endif()
    set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${batch})
  endforeach()
endfunction()

function(batch_targets_under directory)
  get_directory_property(targets DIRECTORY ${directory} BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    batch_sources(${target})
  endforeach()
  get_directory_property(children DIRECTORY ${directory} SUBDIRECTORIES)
  foreach(child IN LISTS children)
    batch_targets_under(${child})
  endforeach()
endfunction()

# Those who build the tests rebuild after each edit, which is quicker file by file.
if(PLIANT_TESTS)
  set(by_default OFF)
else()
  set(by_default ON)
endif()
option(PLIANT_UNITY "Compile sources in batches, for a quicker build from clean" ${by_default})

if(PLIANT_UNITY)
  cmake_language(DEFER CALL batch_targets_under ${PROJECT_SOURCE_DIR})
endif()
