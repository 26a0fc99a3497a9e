cmake_minimum_required(VERSION 3.22)
project(pliant VERSION 0.1.0 DESCRIPTION "A 2D simulator for soft robots" LANGUAGES CXX)

option(PLIANT_TESTS "Build the tests and the benchmark (needs GoogleTest)" OFF)
option(PLIANT_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(PLIANT_WERROR "Treat compiler warnings as errors" OFF)

include(cmake/toolchain.cmake)
include(cmake/dependencies.cmake)

add_subdirectory(core)
if(EMSCRIPTEN)
  add_subdirectory(wasm)
  return()
endif()

if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(native)
  add_subdirectory(examples)
endif()
if(PLIANT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
