#pragma once

// PLIANT_SHARED marks code that every processor runs: it does not allocate, throw or call a virtual function.
#ifdef __CUDACC__
#define PLIANT_SHARED __host__ __device__
#else
#define PLIANT_SHARED
#endif

// PLIANT_INLINE marks a long body of a loop that must vectorise. Clang would otherwise leave it as a call.
#define PLIANT_INLINE __attribute__((always_inline))

// PLIANT_OUTLINE marks a long body of a loop that cannot vectorise, which is then compiled only once.
#define PLIANT_OUTLINE __attribute__((noinline))

// PLIANT_BULKY marks a body that would vectorise, but is too long for a page to download a copy for each loop.
#ifdef __EMSCRIPTEN__
#define PLIANT_BULKY PLIANT_OUTLINE
#else
#define PLIANT_BULKY PLIANT_INLINE
#endif

// PLIANT_UNROLL marks a short loop whose index picks constants.
#ifdef __CUDACC__
#define PLIANT_UNROLL _Pragma("unroll")
#else
#define PLIANT_UNROLL _Pragma("GCC unroll 7")
#endif

// PLIANT_STAGE marks a large piece of shared code. A GPU calls it, since inlining it everywhere would swell the kernel
// beyond its instruction cache and take many minutes to compile.
#ifdef __CUDA_ARCH__
#define PLIANT_STAGE PLIANT_SHARED __noinline__
#else
#define PLIANT_STAGE PLIANT_SHARED
#endif

// PLIANT_GLOBAL marks an Array's items. On a GPU they are in global memory and on a cache line, and a compiler that is
// told so reads them with vector loads rather than generic scalar ones.
#ifdef __CUDA_ARCH__
#define PLIANT_GLOBAL(items) (__builtin_assume(__isGlobal(items)), __builtin_assume_aligned(items, 16))
#else
#define PLIANT_GLOBAL(items) (items)
#endif
