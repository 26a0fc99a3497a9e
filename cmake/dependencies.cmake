# Defines TARGET for a library of headers alone. They serve Emscripten too, but /usr/include as a whole would hide its
# libc, so each library's folder is linked into the build.
function(import_host_headers target folder header)
  find_path(HOST_${folder} ${folder}/${header} PATHS /usr/include /usr/local/include /opt/homebrew/include
            PATH_SUFFIXES eigen3 utf8cpp NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/host_headers)
  file(CREATE_LINK ${HOST_${folder}}/${folder} ${PROJECT_BINARY_DIR}/host_headers/${folder} SYMBOLIC)
  add_library(${target} INTERFACE IMPORTED)
  target_include_directories(${target} INTERFACE ${PROJECT_BINARY_DIR}/host_headers)
endfunction()

if(EMSCRIPTEN)
  import_host_headers(Eigen3::Eigen Eigen Core)
  import_host_headers(nlohmann_json::nlohmann_json nlohmann json.hpp)
else()
  find_package(Eigen3 REQUIRED NO_MODULE)
  find_package(nlohmann_json 3.10 REQUIRED)
endif()

# Only Pliant's own sources include these, so a project that links an installed Pliant need not have them.
import_host_headers(pliant::fast_float fast_float fast_float.h)
import_host_headers(pliant::rapidjson rapidjson reader.h)
import_host_headers(pliant::utfcpp utf8 checked.h)
set(text_libraries pliant::fast_float pliant::rapidjson pliant::utfcpp)
list(TRANSFORM text_libraries REPLACE "^.+$" "$<BUILD_INTERFACE:\\0>")
