#pragma once

// vectorised(loop) runs a loop, with all that it calls inlined, on the widest instructions that give the same bits.

#include "math/portable.hpp"

namespace pliant::core {

#ifdef __EMSCRIPTEN__
inline constexpr bool is_downloaded = true;
#else
inline constexpr bool is_downloaded = false;
#endif

#ifdef __CUDA_ARCH__
PLIANT_SHARED auto vectorised(const auto& loop) { return loop(); }
#else
[[gnu::flatten]] auto inlined(const auto& loop) { return loop(); }

#if defined(__x86_64__) && !defined(__AVX2__)
// Chosen at run time, so that one binary serves older processors too. FMA stays off: it would round differently.
[[gnu::target("avx2"), gnu::flatten]] auto with_avx2(const auto& loop) { return loop(); }
PLIANT_SHARED auto vectorised(const auto& loop) {
  return __builtin_cpu_supports("avx2") ? with_avx2(loop) : inlined(loop);
}
#else
PLIANT_SHARED auto vectorised(const auto& loop) { return inlined(loop); }
#endif
#endif

}  // namespace pliant::core
