#pragma once

// A point on a body is a weighted sum of nodes, and so is the vector between two such points.

#include <cstddef>
#include <vector>

#include "math/real.hpp"
#include "team/vectors.hpp"

namespace pliant::core {

template <class T>
struct Share {
  std::ptrdiff_t node = 0;  ///< among the Model's points; wide, as padding would keep a Pool from sharing the table
  T weight = 0;
};

/// A few sums, none of which names a node twice.
template <class T>
struct NodeSums {
  Lists<Share<T>> sums;

  PLIANT_SHARED int size() const { return sums.starts.size() - 1; }

  PLIANT_SHARED Vector2<T> at(int row, const VectorsOf<T>& x) const {
    Vector2<T> sum;
    for (const Share<T>& share : sums[row]) sum += share.weight * x[share.node];
    return sum;
  }

  /// Spreads the derivatives with respect to one sum over its nodes. The Hessian must be symmetric.
  template <class Sink>
  PLIANT_SHARED void spread(int row, Sink& sink, const Vector2<T>& gradient, const Matrix2<T>& hessian) const {
    const Span<Share<T>> shares = sums[row];
    for (const Share<T>* a = shares.first; a != shares.last; ++a) {
      sink.gradient(a->node, a->weight * gradient);
      if constexpr (Sink::wants_hessian) {
        for (const Share<T>* b = a; b != shares.last; ++b)
          sink.hessian(a->node, b->node, (a->weight * b->weight) * hessian);
      }
    }
  }

  /// A weight of 0 is there for its derivatives alone. Without it, a point on a node costs a step what the node would.
  NodeSums<double> plain() const {
    return {make_lists<Share<double>>(size(), [&](const auto& add) {
      for (int row = 0; row < size(); ++row) {
        for (const Share<T>& share : sums[row]) {
          if (share.weight != 0) add(row, {share.node, core::plain(share.weight)});
        }
      }
    })};
  }
};

/// One sum while it is put together.
using NodeSum = std::vector<Share<Real>>;

/// sum += factor · other
void add_to(NodeSum& sum, Real factor, const NodeSum& other);
NodeSum difference(NodeSum head, const NodeSum& tail);
NodeSums<Real> to_table(const std::vector<NodeSum>& sums);

}  // namespace pliant::core
