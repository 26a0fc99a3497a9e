#pragma once

// A pin: a stiff spring of no length, between a node and its place at rest.

#include <string_view>

#include "energy/sink.hpp"
#include "math/real.hpp"

namespace pliant::core {

template <class T>
struct Pin {
  static constexpr std::string_view type = "pin";
  static constexpr std::string_view keys[] = {"at"};
  static constexpr double stiffness = 1e9;

  int node = 0;
  Vector2<T> anchor;

  template <class Reader>
  static Pin read(Reader& reader) {
    const int point = reader.node_at("at");
    return {point, reader.anchor(reader.rest(point))};
  }

  [[nodiscard]] Pin<double> plain() const { return {node, core::plain(anchor)}; }

  [[nodiscard]] PLIANT_SHARED Vector2<T> gradient(const VectorsOf<T>& x) const {
    return T(stiffness) * (x[node] - anchor);
  }

  template <class Target>
  PLIANT_SHARED void add_to(Target& sink, const Array<T>& /*channels*/, const VectorsOf<T>& x) const {
    sink.energy(0.5 * stiffness * squared_norm(x[node] - anchor));
    sink.gradient(node, gradient(x));
    sink.hessian(node, node, scaling(T(stiffness)));
  }
};

}  // namespace pliant::core
