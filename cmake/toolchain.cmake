if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  # A fused multiply-add rounds differently, and results must have the same bits on every processor.
  add_compile_options(-ffp-contract=off)
  # These let loops vectorise and change no result.
  add_compile_options(-fopenmp-simd -fno-math-errno -fno-trapping-math)
  # `omp simd` is a permission: Clang would complain of each loop that it leaves scalar.
  add_compile_options($<$<CXX_COMPILER_ID:Clang,AppleClang>:-Wno-pass-failed>)
  add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers $<$<BOOL:${PLIANT_WERROR}>:-Werror>)
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12[.]")
  # GCC 12 sees an overlapping copy in every "text" + std::string(...).
  add_compile_options(-Wno-restrict)
endif()

if(EMSCRIPTEN)
  include(${CMAKE_CURRENT_LIST_DIR}/emscripten.cmake)
else()
  # The libraries also go into shared objects, such as the Python module. Their functions may still be inlined.
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang>:-fno-semantic-interposition>)
endif()

if(PLIANT_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
  # Where vm.mmap_rnd_bits is 32, a program at a random address often lands in AddressSanitizer's own memory.
  add_link_options($<$<AND:$<PLATFORM_ID:Linux>,$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>>:-no-pie>)
  # These guard every access, which takes GCC long to compile. AddressSanitizer catches a null or an overrun by itself,
  # and the fuzzers, under Clang, keep all four.
  add_compile_options("$<$<CXX_COMPILER_ID:GNU>:-fno-sanitize=null,alignment,object-size,vptr>")
endif()

if(PLIANT_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link -fsanitize-ignorelist=${PROJECT_SOURCE_DIR}/tests/fuzz/ignored.txt)
  add_link_options(-fsanitize=fuzzer-no-link)
endif()

# For tests that only call the library or the program: instrumenting them would double the time to compile them.
function(leave_unsanitized target)
  if(PLIANT_SANITIZE)
    target_compile_options(${target} PRIVATE -fno-sanitize=all -g0)
  endif()
endfunction()

# For a program that leaves its heavy work to the library, where optimising would only slow the build. It must not use the
# templates of the step, or the linker may keep its slow copies of them.
function(optimise_lightly target)
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(${target} PRIVATE $<IF:$<OR:$<CONFIG:Debug>,$<BOOL:${PLIANT_SANITIZE}>>,-O0,-O1>)
  endif()
endfunction()

# For WASM that no step runs. Emscripten takes -Os and -Oz to forbid all inlining, even if -O3 follows, and that makes
# code several times slower.
function(optimise_for_size target)
  target_compile_options(${target} PRIVATE "$<$<NOT:$<CONFIG:Debug>>:-Oz;-finline-functions>")
endfunction()
