add_compile_options(-msimd128 -fwasm-exceptions)
add_link_options(-msimd128 -fwasm-exceptions)
# Unrolling loops of unknown length makes the download larger, and no faster.
add_compile_options("SHELL:-mllvm -unroll-runtime=false")

# Before version 16, Clang builds a SIMD vector from a number in memory by loading that number again, and lets the second
# load pass a store to the same place. `v += Vec2{exchange(a[i], 0), exchange(a[j], 0)}` then adds 0 to v.x. Any code that
# reads a number and then overwrites it can be struck, and doing without SIMD would nearly halve the speed. So the old
# Emscripten of Debian 12 and Ubuntu 24.04 is given a later Clang.
if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  set(with_later_clang ${CMAKE_COMMAND} -E env EM_CLANG_ADD_VERSION=16 CCACHE_NAMESPACE=clang-16)
  execute_process(COMMAND ${with_later_clang} ${CMAKE_CXX_COMPILER} -v OUTPUT_QUIET ERROR_VARIABLE banner)
  if(NOT banner MATCHES "clang version 16")
    message(FATAL_ERROR "This Emscripten has Clang ${CMAKE_CXX_COMPILER_VERSION}, which compiles SIMD wrongly. "
                        "Install clang-16 beside it, or take an Emscripten that has Clang 16 or later.")
  endif()
  list(PREPEND CMAKE_CXX_COMPILER_LAUNCHER ${with_later_clang})
endif()
