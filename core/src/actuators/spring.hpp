#pragma once

// A spring from a node to another or to a fixed point: ½ k (L − L₀)².

#include <string_view>

#include "energy/convexity.hpp"
#include "energy/segment.hpp"
#include "energy/sink.hpp"
#include "math/real.hpp"

namespace pliant::core {

struct ActuatorReader;

template <class T>
struct Spring {
  static constexpr std::string_view type = "spring";
  static constexpr std::string_view keys[] = {"at", "to", "stiffness", "length"};

  int node = 0;
  int other = -1;  ///< a node, or -1 for `anchor`
  Vector2<T> anchor;
  T stiffness = 0;
  int rest_length = 0;  ///< channel

  static Spring read(ActuatorReader& reader);  // in model/links.cpp

  [[nodiscard]] Spring<double> plain() const {
    return {node, other, core::plain(anchor), core::plain(stiffness), rest_length};
  }

  [[nodiscard]] PLIANT_SHARED LineSegment<T> segment(const VectorsOf<T>& x) const {
    return LineSegment<T>(x[node] - (other < 0 ? anchor : x[other]));
  }
  [[nodiscard]] PLIANT_SHARED T tension(const Array<T>& channels, const VectorsOf<T>& x) const {
    return stiffness * (segment(x).length - channels[rest_length]);
  }

  template <class Target>
  PLIANT_SHARED void add_to(Target& sink, const Array<T>& channels, const VectorsOf<T>& x) const {
    const LineSegment<T> line = segment(x);
    const T rest = channels[rest_length];
    const T pull = stiffness * (line.length - rest);
    // In these forms they are smooth through a length of 0, if that is the rest length.
    const Vector2<T> gradient = stiffness * (line.span - rest * line.direction);
    const Matrix2<T> hessian = rest == 0 ? scaling(stiffness)
                                         : stiffness * outer(line.direction, line.direction) +
                                               blend(pull, max(pull, T(0)), sink.convexity) * line.hessian();
    sink.energy(0.5 * stiffness * square(line.length - rest));
    if (other >= 0) return add_between(sink, other, node, gradient, hessian);
    sink.gradient(node, gradient);
    sink.hessian(node, node, hessian);
  }
};

}  // namespace pliant::core
