#pragma once

// A step is written once, against a team of lanes. This is the team of one, for a CPU or WASM. It may hand parts of a
// long loop to other threads.
//
// The contract: every lane runs the control flow on private scalars. Shared memory is written only inside these calls,
// which end in a barrier and never nest; between two calls a lane may read only what the second does not write.
// `sum` and `max` call each term exactly once, so a term may write. Those of `min`, `any` and `collect` may be called
// more or less often.
// Results do not depend on the number of lanes.

#include <cstdint>

#include "math/array.hpp"
#include "math/elementary.hpp"
#include "math/vectorised.hpp"
#include "team/workers.hpp"

namespace pliant::core {

/// A sum is taken in stretches of so many terms, which are added in order.
inline constexpr int summed_stretch = 2048;
/// A stretch is this many strided partial sums, added in a fixed tree.
inline constexpr int partial_sums = 32;

class Solo {
 public:
  constexpr Solo() = default;
  constexpr explicit Solo(int threads) : threads_(threads) {}

  [[nodiscard]] int threads() const { return threads_; }

  /// Calls body(i) for each i below count, in any order.
  void for_each(int count, const auto& body) const {
    share_out(count, count, [&](int first, int end) {
      for (int i = first; i < end; ++i) body(i);
    });
  }

  /// The same for a short body without branches, which is worth vectorising.
  void stream(int count, const auto& body) const {
    share_out(count, count, [&](int first, int end) {
      vectorised([&body, first, end] {
#pragma omp simd
        for (int i = first; i < end; ++i) body(i);
      });
    });
  }

  /// A segmented loop: calls that have the same key(i) run on one lane, in ascending order, so they may add to one sum.
  void for_each_by_key(int count, const auto& /*key*/, const auto& body) const {
    for (int i = 0; i < count; ++i) body(i);
  }

  /// Calls visit(run) for runs that cover each index that passes a test, and perhaps others. It may call the team.
  void for_runs_where(Range range, const auto& test, const auto& visit) const {
    constexpr int widest_gap = 8;
    for (int first = range.first; first < range.end(); ++first) {
      if (!test(first)) continue;
      int last = first;
      for (int i = first; i < core::min(range.end(), last + widest_gap); ++i) last = test(i) ? i : last;
      visit(Range{first, last + 1 - first});
      first = last;
    }
  }

  /// One lane runs body(), and all get its result.
  auto once(const auto& body) const { return body(); }

  [[nodiscard]] double sum(int count, const auto& term) const { return reduce(count, term, add); }

  /// The largest term, or 0.
  [[nodiscard]] double max(int count, const auto& term) const { return reduce(count, term, larger); }

  /// The smallest term, or `limit`.
  [[nodiscard]] double min(int count, double limit, const auto& term) const {
    for (int i = 0; i < count; ++i) limit = core::min(limit, term(i));
    return limit;
  }

  [[nodiscard]] bool any(int count, const auto& test) const {
    for (int i = 0; i < count; ++i) {
      if (test(i)) return true;
    }
    return false;
  }

  /// Stream compaction: visit(i, emit) emits any number of items, which are stored in order from `first` on.
  /// Returns where they end, even if `items` had no room for them all.
  template <class Item, class Visit>
  [[nodiscard]] int collect(int count, Array<Item>& items, const Visit& visit, int first = 0) const {
    Emitter<Item> emit{items.data(), items.size(), first};
    for (int i = 0; i < count; ++i) visit(i, emit);
    return emit.count;
  }

 private:
  static constexpr auto add = [](double a, double b) { return a + b; };
  static constexpr auto larger = [](double a, double b) { return core::max(a, b); };

  [[nodiscard]] bool shares(int terms) const { return !is_downloaded && threads_ > 1 && terms > summed_stretch; }

  /// Calls run(first, end) for parts of a loop that has so many terms in all.
  void share_out(int count, int terms, const auto& run) const {
    if (!shares(terms)) return run(0, count);
    const int parts = core::min(threads_, (terms - 1) / summed_stretch + 1);
    const auto start = [&](int part) {
      return static_cast<int>((static_cast<std::int64_t>(count) * part + parts / 2) / parts);
    };
    in_parallel(parts, [&](int part) { run(start(part), start(part + 1)); });
  }

  double reduce(int count, const auto& term, const auto& combine) const {
    const int stretches = (count + summed_stretch - 1) / summed_stretch;
    const auto stretch = [&](int i) {
      return reduce_stretch(i * summed_stretch, core::min(count, (i + 1) * summed_stretch), term, combine);
    };
    double total = 0;
    for (int done = 0; done < stretches; done += group) {
      double results[group];
      const int size = core::min(+group, stretches - done);
      share_out(size, size * summed_stretch, [&](int first, int end) {
        for (int i = first; i < end; ++i) results[i] = stretch(done + i);
      });
      for (int i = 0; i < size; ++i) total = combine(total, results[i]);
    }
    return total;
  }

  static double reduce_stretch(int start, int end, const auto& term, const auto& combine) {
    return vectorised([&term, &combine, start, end] {
      double partial[partial_sums];
#pragma GCC unroll 32  // or GCC would clear them with a string instruction, which is slow to start
      for (int lane = 0; lane < partial_sums; ++lane) partial[lane] = 0;
      const auto take = [&](int first, int width) PLIANT_INLINE {
#pragma omp simd
        for (int lane = 0; lane < width; ++lane) partial[lane] = combine(partial[lane], term(first + lane));
      };
      // Whole rounds are quicker in a copy of their own, which is unrolled. A page would have to download it.
      const int whole = is_downloaded ? start : end - end % partial_sums;
      for (int first = start; first < whole; first += partial_sums) take(first, partial_sums);
      for (int first = whole; first < end; first += partial_sums) take(first, core::min(+partial_sums, end - first));
      return is_downloaded ? fold_outlined(partial, combine) : fold(partial, combine);
    });
  }

  static double fold(double (&partial)[partial_sums], const auto& combine) {
#pragma GCC unroll 5
    for (int width = partial_sums / 2; width > 0; width /= 2) {
      for (int lane = 0; lane < width; ++lane) partial[lane] = combine(partial[lane], partial[lane + width]);
    }
    return partial[0];
  }

  PLIANT_OUTLINE static double fold_outlined(double (&partial)[partial_sums], const auto& combine) {
    return fold(partial, combine);
  }

  static constexpr int group = 128;  ///< stretches at a time

  int threads_ = 1;
};

}  // namespace pliant::core
