# The host's side is plain C++ and is always built. Only the kernels and the calls of the runtime need nvcc.
file(GLOB host_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER host_sources EXCLUDE REGEX "/no_device[.]cpp$")
add_library(pliant_cuda STATIC ${host_sources})
target_include_directories(pliant_cuda PUBLIC ..)
target_link_libraries(pliant_cuda PUBLIC pliant_internals)
set_target_properties(pliant_cuda PROPERTIES HOST_SOURCES "${host_sources}")

if(NOT HAS_CUDA)
  target_sources(pliant_cuda PRIVATE no_device.cpp)
  return()
endif()

add_library(pliant_kernels STATIC device.cu)
target_include_directories(pliant_kernels PRIVATE .. ../core/include ../core/src
                           $<TARGET_PROPERTY:nlohmann_json::nlohmann_json,INTERFACE_INCLUDE_DIRECTORIES>)
# CMake 3.25 does not know C++20 for CUDA. It would inherit these, or else end the command with its own default, which
# would win. So all three are unset, and nvcc is told directly.
set(CMAKE_CUDA_STANDARD_DEFAULT "")
set_property(TARGET pliant_kernels PROPERTY CXX_STANDARD)
set_property(TARGET pliant_kernels PROPERTY CXX_EXTENSIONS)
target_compile_definitions(pliant_kernels PRIVATE NDEBUG)
set(options
    -std=c++20
    --fmad=false # a fused multiply-add would round differently from the CPU
    --Werror=cross-execution-space-call # such a call would otherwise leave an empty kernel
    --keep --keep-dir=${CMAKE_CURRENT_BINARY_DIR}/kept # for the test of the PTX
    --resource-usage # likewise
    --diag-suppress=1675 # "#pragma GCC", in code for the CPU
    --threads=0 # architectures side by side
)
if(EVERY_GPU_OPTIONS)
  list(APPEND options ${EVERY_GPU_OPTIONS})
  set_property(TARGET pliant_kernels PROPERTY CUDA_ARCHITECTURES OFF)
endif()
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/kept)
set_property(TARGET pliant_kernels PROPERTY CUDA_COMPILER_LAUNCHER sh ${CMAKE_CURRENT_SOURCE_DIR}/keep_resources.sh
                                            ${CMAKE_CURRENT_BINARY_DIR}/kept/resources.txt ${CMAKE_CUDA_COMPILER_LAUNCHER})
set_target_properties(pliant_kernels PROPERTIES COMPILE_OPTIONS "${options}" CUDA_RUNTIME_LIBRARY None)
# By name, since CMake adds the runtime by itself only in a project that enables CUDA, and our users' need not.
target_link_libraries(pliant_kernels INTERFACE $<LINK_ONLY:CUDA::cudart_static>)
target_link_libraries(pliant_cuda PRIVATE pliant_kernels)
