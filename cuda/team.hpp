#pragma once

// The team of a GPU block. Its contract is in team/solo.hpp.
//
// `Lanes` is the hardware, or the tests' threads: index(), count(), and the barrier barrier<Site>(). There are up to 32
// lanes, or a multiple of 32.

#include <cstring>
#include <type_traits>

#include "team/solo.hpp"

namespace pliant::cuda {

template <class Lanes>
class BlockTeam {
 public:
  /// The doubles of shared memory in which the lanes leave things for each other.
  PLIANT_SHARED static constexpr int board_size(int lanes) { return 2 * core::max(lanes, +core::partial_sums); }

  PLIANT_SHARED BlockTeam(const Lanes& lanes, double* board) : lanes_(lanes), board_(board) {}

  /// Neighbouring lanes take neighbouring indices, so their loads coalesce.
  template <class Body>
  PLIANT_SHARED void for_each(int count, const Body& body) const {
    for (int i = lanes_.index(); i < count; i += lanes_.count()) body(i);
    barrier<Body>();
  }

  template <class Body>
  PLIANT_SHARED void stream(int count, const Body& body) const {
    for_each(count, body);
  }

  /// A round has an index for each lane. The lanes post their keys, and the first with each key takes all that have it.
  template <class Key, class Body>
  PLIANT_SHARED void for_each_by_key(int count, const Key& key, const Body& body) const {
    const int lane = lanes_.index();
    for (int first = 0; first < count; first += lanes_.count()) {
      const int width = core::min(lanes_.count(), count - first);
      double* keys = next_page();
      if (lane < width) keys[lane] = key(first + lane);
      barrier<Key>();  // also ends the round before
      for (int other = 0; lane < width && other < width; ++other) {
        if (keys[other] != keys[lane]) continue;
        if (other < lane) break;
        body(first + other);
      }
    }
    barrier<Body>();
  }

  template <class Test, class Visit>
  PLIANT_SHARED void for_runs_where(core::Range range, const Test& test, const Visit& visit) const {
    if (any(range.count, [&](int i) { return test(range.first + i); })) visit(range);
  }

  template <class Body>
  PLIANT_SHARED auto once(const Body& body) const {
    using Result = decltype(body());
    if constexpr (std::is_void_v<Result>) {
      if (lanes_.index() == 0) body();
      barrier<Body>();
    } else {
      static_assert(std::is_trivially_copyable_v<Result> && sizeof(Result) <= core::partial_sums * sizeof(double));
      double* page = next_page();
      Result result{};
      if (lanes_.index() == 0) {
        result = body();
        memcpy(page, &result, sizeof(Result));
      }
      barrier<Body>();
      memcpy(static_cast<void*>(&result), page, sizeof(Result));
      return result;
    }
  }

  template <class Term>
  [[nodiscard]] PLIANT_SHARED double sum(int count, const Term& term) const {
    double total = 0;
    for (int first = 0; first < count; first += core::summed_stretch) {
      const int stretch = core::min(count - first, +core::summed_stretch);
      total += reduce<Plus>(stretch, 0, [&term, first](int i) { return term(first + i); });
    }
    return count == 0 ? once([] { return 0.0; }) : total;
  }

  template <class Term>
  [[nodiscard]] PLIANT_SHARED double max(int count, const Term& term) const {
    return reduce<Larger>(count, 0, term);
  }

  template <class Term>
  [[nodiscard]] PLIANT_SHARED double min(int count, double limit, const Term& term) const {
    return reduce<Smaller>(count, limit, term);
  }

  template <class Test>
  [[nodiscard]] PLIANT_SHARED bool any(int count, const Test& test) const {
    return max(count, [&](int i) { return test(i) ? 1.0 : 0.0; }) > 0;
  }

  /// Each lane counts what its stretch emits, and then visits it again to fill its place.
  template <class Item, class Visit>
  [[nodiscard]] PLIANT_SHARED int collect(int count, core::Array<Item>& items, const Visit& visit,
                                          int first = 0) const {
    if (count == 0) return once([first] { return first; });
    const int stretch = (count + lanes_.count() - 1) / lanes_.count();
    const int start = stretch * lanes_.index();
    double* counts = next_page();
    core::Emitter<Item> emit{items.data(), 0, 0};
    int total = first;
    // A loop, so that `visit` is compiled once.
    for (int pass = 0; pass < 2; ++pass) {
      for (int i = start; i < core::min(start + stretch, count); ++i) visit(i, emit);
      if (pass == 0) counts[lanes_.index()] = emit.count;
      barrier<Visit>();
      if (pass == 1) break;
      for (int lane = 0; lane < lanes_.count(); total += static_cast<int>(counts[lane++])) {
        if (lane == lanes_.index()) emit = {items.data(), items.size(), total};
      }
    }
    return total;
  }

 private:
  static constexpr int partials = core::partial_sums;

  struct Plus {
    PLIANT_SHARED static double of(double a, double b) { return a + b; }
  };
  struct Larger {
    PLIANT_SHARED static double of(double a, double b) { return core::max(a, b); }
  };
  struct Smaller {
    PLIANT_SHARED static double of(double a, double b) { return core::min(a, b); }
  };

  template <class Site>
  PLIANT_SHARED void barrier() const {
    lanes_.template barrier<Site>();
  }

  /// The board has two pages that take turns, so a slow lane can still read one while a fast lane writes the other.
  PLIANT_SHARED double* next_page() const {
    page_ = board_size(lanes_.count()) / 2 - page_;
    return in_shared_memory(board_ + page_);
  }

  /// Lets the compiler use shared loads, rather than generic ones.
  template <class Pointer>
  PLIANT_SHARED static Pointer in_shared_memory(Pointer place) {
#ifdef __CUDA_ARCH__
    __builtin_assume(__isShared(place));
#endif
    return place;
  }

  /// Term i goes to partial i mod 32, in ascending order, however many lanes there are.
  template <class Combine, class Term>
  PLIANT_SHARED double reduce(int count, double start, const Term& term) const {
    const int lane = lanes_.index();
    const int lanes = lanes_.count();
    double* page = nullptr;
    if (lanes <= partials) {
      page = next_page();
      for (int k = lane; k < partials; k += lanes) {
        double partial = start;
        for (int i = k; i < count; i += partials) partial = Combine::of(partial, term(i));
        page[k] = partial;
      }
    } else {
      // All lanes work out terms, a round at a time, and the first warp takes them in.
      double partial = start;
      for (int first = 0; first < count; first += lanes) {
        double* terms = next_page();
        if (first + lane < count) terms[lane] = term(first + lane);
        barrier<Term>();
        const int taken = lane < partials ? core::min(lanes, count - first) : 0;
        for (int i = lane; i < taken; i += partials) partial = Combine::of(partial, *in_shared_memory(terms + i));
      }
      page = next_page();
      if (lane < partials) page[lane] = partial;
    }
    barrier<Term>();
    return fold<Combine>(page);
  }

  template <class Combine>
  PLIANT_STAGE static double fold(const double* page) {
    return tree<Combine, 1>(in_shared_memory(page));
  }

  /// Of the partials `Stride` apart, paired off as Solo pairs them.
  template <class Combine, int Stride>
  PLIANT_SHARED static double tree(const double* page) {
    if constexpr (Stride == partials) {
      return *page;
    } else {
      return Combine::of(tree<Combine, 2 * Stride>(page), tree<Combine, 2 * Stride>(page + Stride));
    }
  }

  Lanes lanes_;
  double* board_;
  mutable int page_ = 0;
};

}  // namespace pliant::cuda
