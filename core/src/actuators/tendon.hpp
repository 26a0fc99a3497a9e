#pragma once

// A tendon of length L through its eyelets: max(T, 0) · L under a tension, or ½ k max(L − L₀, 0)² under a length.

#include <string_view>

#include "energy/segment.hpp"
#include "energy/sink.hpp"
#include "math/real.hpp"

namespace pliant::core {

struct ActuatorReader;

template <class T>
struct Tendon {
  static constexpr std::string_view type = "tendon";
  static constexpr std::string_view keys[] = {"through", "eyelets", "tension", "stiffness", "reel"};

  Array<int> eyelets;  ///< at least two, and no node twice running
  int command = 0;     ///< channel: the tension, or with a stiffness the length reeled in
  T stiffness = 0;     ///< 0 under tension control
  T built_length = 0;
  T depth = 1;  ///< that a commanded tension is for

  static Tendon read(ActuatorReader& reader);  // in model/links.cpp

  [[nodiscard]] Tendon<double> plain() const {
    return {eyelets, command, core::plain(stiffness), core::plain(built_length), core::plain(depth)};
  }

  [[nodiscard]] PLIANT_SHARED T length(const VectorsOf<T>& x) const {
    T total = 0;
    for (int i = 1; i < eyelets.size(); ++i) total += norm(x[eyelets[i]] - x[eyelets[i - 1]]);
    return total;
  }

  [[nodiscard]] PLIANT_SHARED T tension(const Array<T>& channels, const VectorsOf<T>& x) const {
    if (stiffness == 0) return max(channels[command], T(0)) / depth;
    return stiffness * max(length(x) - (built_length - channels[command]), T(0));
  }

  /// Adds the derivatives of pull · L, and returns L.
  template <class Target>
  PLIANT_SHARED T add_pull(Target& sink, T pull, const VectorsOf<T>& x) const {
    T total = 0;
    for (int i = 1; i < eyelets.size(); ++i) {
      const LineSegment<T> segment(x[eyelets[i]] - x[eyelets[i - 1]]);
      total += segment.length;
      add_between(sink, eyelets[i - 1], eyelets[i], pull * segment.direction, pull * segment.hessian());
    }
    return total;
  }

  /// Taut under length control, its Hessian also has the dense term k ∇L ∇Lᵀ, which the solver keeps apart.
  template <class Target>
  PLIANT_SHARED void add_to(Target& sink, const Array<T>& channels, const VectorsOf<T>& x) const {
    const T pull = tension(channels, x);
    const T total = add_pull(sink, pull, x);
    sink.energy(stiffness == 0 ? pull * (total - built_length) : 0.5 * square(pull) / stiffness);
  }
};

}  // namespace pliant::core
