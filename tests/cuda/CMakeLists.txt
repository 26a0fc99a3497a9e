set(trials check/all_cores.cpp check/engines.cpp check/sanitizer.cpp check/scenes.cpp check/trials.cpp)

# The back end's own sources are compiled again here, so that ThreadSanitizer sees the host's side too.
get_target_property(host_sources pliant_cuda HOST_SOURCES)
add_executable(cuda_tests backend_test.cpp check_test.cpp schedule_test.cpp team_test.cpp thread_device.cpp ${trials}
                          ${host_sources} ${PROJECT_SOURCE_DIR}/cuda/no_device.cpp)
target_include_directories(cuda_tests PRIVATE .. ${PROJECT_SOURCE_DIR})
target_link_libraries(cuda_tests PRIVATE pliant_internals GTest::gtest_main Threads::Threads)
target_compile_options(cuda_tests PRIVATE -O0 -UNDEBUG)
if(NOT PLIANT_SANITIZE)
  # ThreadSanitizer aborts where addresses are as random as on Ubuntu 24.04 (vm.mmap_rnd_bits = 32). A container may
  # forbid us to fix them, and then these tests run without it.
  execute_process(COMMAND setarch -R true RESULT_VARIABLE refused OUTPUT_QUIET ERROR_QUIET)
  if(refused)
    add_test(NAME Gpu.HasNoDataRace COMMAND setarch -R true)
    set_tests_properties(Gpu.HasNoDataRace PROPERTIES LABELS cuda DISABLED ON)
  else()
    target_compile_options(cuda_tests PRIVATE -fsanitize=thread -g1)
    target_link_options(cuda_tests PRIVATE -fsanitize=thread)
    set_target_properties(cuda_tests PROPERTIES CROSSCOMPILING_EMULATOR "setarch;-R")
  endif()
endif()
gtest_discover_tests(cuda_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES LABELS cuda)

if(PLIANT_SANITIZE)
  return()
endif()

add_executable(pliant_gpu_check check/main.cpp ${trials})
target_include_directories(pliant_gpu_check PRIVATE ..)
target_link_libraries(pliant_gpu_check PRIVATE pliant_cuda pliant_gallery Threads::Threads)
target_link_options(pliant_gpu_check PRIVATE -static-libstdc++ -static-libgcc)
optimise_lightly(pliant_gpu_check)

add_test(NAME Gpu.RunsEveryFeatureAsTheCpuDoes COMMAND pliant_gpu_check --brief)
add_test(NAME Gpu.KernelsAreWhole COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_BINARY_DIR}/cuda/kept -P
                                          ${CMAKE_CURRENT_SOURCE_DIR}/check_ptx.cmake)
add_test(NAME Gpu.ReleasesCoverEveryArchitecture COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P
                                                         ${CMAKE_CURRENT_SOURCE_DIR}/check_architectures.cmake)
set_tests_properties(Gpu.ReleasesCoverEveryArchitecture PROPERTIES LABELS cuda)
set_tests_properties(Gpu.RunsEveryFeatureAsTheCpuDoes Gpu.KernelsAreWhole PROPERTIES LABELS cuda SKIP_RETURN_CODE 77)
if(NOT TARGET pliant_kernels)
  set_tests_properties(Gpu.KernelsAreWhole PROPERTIES DISABLED ON)
endif()
