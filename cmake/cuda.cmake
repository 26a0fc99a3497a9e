# Enables CUDA, if there is a compiler for it that works here.

find_program(CMAKE_CUDA_COMPILER NAMES $ENV{CUDACXX} nvcc PATHS /usr/local/cuda/bin)
if(NOT CMAKE_CUDA_COMPILER)
  message(STATUS "No nvcc: building without the CUDA back end")
  return()
endif()

# enable_language() would stop the whole build at an nvcc that is too old for C++20, or for this machine's libraries.
if(NOT PLIANT_WORKING_NVCC STREQUAL CMAKE_CUDA_COMPILER)
  separate_arguments(flags NATIVE_COMMAND "$ENV{CUDAFLAGS} ${CMAKE_CUDA_FLAGS}")
  if(DEFINED ENV{CUDAHOSTCXX})
    list(APPEND flags -ccbin=$ENV{CUDAHOSTCXX})
  elseif(CMAKE_CUDA_HOST_COMPILER)
    list(APPEND flags -ccbin=${CMAKE_CUDA_HOST_COMPILER})
  endif()
  execute_process(COMMAND ${CMAKE_CUDA_COMPILER} -std=c++20 ${flags} ${CMAKE_CURRENT_LIST_DIR}/nvcc_trial.cu -o nvcc_trial
                  WORKING_DIRECTORY ${PROJECT_BINARY_DIR} RESULT_VARIABLE status OUTPUT_QUIET ERROR_VARIABLE said)
  if(NOT status EQUAL 0)
    string(REGEX MATCH "[^\n]*(error|fatal)[^\n]*" reason "${said}")
    message(WARNING "Building without the CUDA back end, since ${CMAKE_CUDA_COMPILER} cannot compile C++20 on this "
                    "machine. CUDAHOSTCXX names another host compiler.\n  ${reason}")
    unset(CMAKE_CUDA_COMPILER CACHE) # the next configuration looks again
    return()
  endif()
  set(PLIANT_WORKING_NVCC ${CMAKE_CUDA_COMPILER} CACHE INTERNAL "")
endif()

execute_process(COMMAND ${CMAKE_CUDA_COMPILER} --list-gpu-code OUTPUT_VARIABLE known)
# CMake's own "all" ends at the GPUs of its day. The environment asks for one build only, where the option would last.
if(PLIANT_ALL_GPUS OR "$ENV{PLIANT_ALL_GPUS}")
  include(${CMAKE_CURRENT_LIST_DIR}/gpu_code.cmake)
  code_for_every_gpu(EVERY_GPU_OPTIONS "${known}")
endif()

# A plain number gives both machine code and PTX, which the driver of a later GPU compiles for itself.
if(NOT CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader OUTPUT_VARIABLE local ERROR_QUIET)
  string(REGEX REPLACE "^([0-9]+)[.]([0-9]).*" "\\1\\2" local "${local}")
  if(NOT local MATCHES "^[0-9]+$" OR NOT known MATCHES "sm_${local}\n")
    set(local 75)
  endif()
  set(CMAKE_CUDA_ARCHITECTURES ${local} CACHE STRING "The GPUs to compile for")
endif()
enable_language(CUDA)
find_package(CUDAToolkit REQUIRED)
set(HAS_CUDA ON)
