# A release has code for whatever the toolkit lists. ROOT is the project's folder.

include(${ROOT}/cmake/gpu_code.cmake)
code_for_every_gpu(options "sm_90\nsm_100\nsm_75\nsm_120\n")
if(NOT options STREQUAL "--gpu-architecture=compute_75;--gpu-code=sm_75,sm_90,sm_100,sm_120,compute_75")
  message(FATAL_ERROR "nvcc would be given ${options}.")
endif()

file(READ ${ROOT}/CMakePresets.json presets)
string(JSON has_all GET "${presets}" configurePresets 0 cacheVariables PLIANT_ALL_GPUS)
if(NOT has_all)
  message(FATAL_ERROR "The preset for releases does not ask for every architecture.")
endif()
