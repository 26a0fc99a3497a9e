#pragma once

// From Hessian blocks between any points to blocks between free and held ones: a carried node's go to its anchors.

#include "energy/sink.hpp"
#include "solver/topology.hpp"

namespace pliant::core {

/// A point as a weighted sum of points that are not carried.
struct Support {
  int count = 1;
  int points[3] = {};
  double weights[3] = {1};

  PLIANT_SHARED Support(const Model& model, const Topology& topology, int point) : points{point} {
    if (model.points.role[point] != Role::carried) return;
    const Carried& carried = model.carried[topology.carried_index[point]];
    count = 3;
    for (int k = 0; k < 3; ++k) points[k] = model.pieces[model.points.piece[point]].anchors[k];
    weights[0] = 1 - carried.u - carried.v;
    weights[1] = carried.u;
    weights[2] = carried.v;
  }
};

/// Calls place(a, b, block) with the meaning of Sink::hessian, and never for a carried node.
template <class Place>
struct ReducingSink : Sink {
  const Model& model;
  const Topology& topology;
  Place place;

  PLIANT_SHARED void hessian(int a, int b, const Mat2& block) {
    if (model.points.role[a] != Role::carried && model.points.role[b] != Role::carried) return place(a, b, block);
    const Support rows(model, topology, a);
    const Support columns(model, topology, b);
    for (int i = 0; i < rows.count; ++i) {
      for (int j = a == b ? i : 0; j < columns.count; ++j) {
        const Mat2 part = (rows.weights[i] * columns.weights[j]) * block;
        const bool meets_its_transpose = a != b && rows.points[i] == columns.points[j];
        place(rows.points[i], columns.points[j], meets_its_transpose ? part + transpose(part) : part);
      }
    }
  }
};

}  // namespace pliant::core
