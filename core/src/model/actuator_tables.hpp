#pragma once

// The Model's tables for the actuators that the solver knows by name. They set a step's targets, loads and rest shapes,
// or share chambers. The others are in actuators/.

#include "math/array.hpp"
#include "math/linear.hpp"

namespace pliant::core {

struct Edge {
  int a = 0;
  int b = 0;
};

/// Moves held points to R(angle) (rest − about) + about + translation. A hold is a drive, and so is each collider,
/// whose translation is its place: it has `absolute` set.
template <class T>
struct DirichletConditionOf {
  Range points;         ///< in Model::driven: the selection; all nodes of a kinematic body. It may list carried nodes
  int translation = 0;  ///< channel of a vector
  int angle = -1;       ///< channel; -1 for a collider
  Vector2<T> about;
  bool absolute = false;  ///< the target is `translation` itself
};

/// A force actuator or a magnet: each of its nodes feels its share times one vector.
/// A magnet's energy is linear in the positions, so a node's share is Σ area · (∇N · M) and the vector is B.
struct Load {
  Range shares;    ///< in Model::shares, by ascending node
  int vector = 0;  ///< channel of a vector
};

template <class T>
struct ShareOf {
  int node = 0;
  T weight = 0;
};

/// Closed loops of boundary edges under one pressure: a chamber with its islands, or a body's outline.
struct Chamber {
  Range edges;       ///< in Model::chamber_edges, with the material on their left
  int pressure = 0;  ///< channel; -1 under a syringe
  bool ambient = false;
  double perimeter = 0;  ///< at rest
};

template <class T>
struct ActiveRegionOf {
  Range elements;          ///< in Model::active_elements: soft ones only, none twice
  Vector2<T> fiber{1, 0};  ///< unit
  int stretch = 0;         ///< channel, along the fibre
  int transverse = 0;      ///< channel, across it; the same as `stretch` if there is no fibre
};

template <class T>
struct SyringeOf {
  Range chambers;
  int area = 0;  ///< channel
  T stiffness = 0;
};

using DirichletCondition = DirichletConditionOf<double>;
using Share = ShareOf<double>;
using ActiveRegion = ActiveRegionOf<double>;
using Syringe = SyringeOf<double>;

}  // namespace pliant::core
