#pragma once

// The entries of the Model's tables of actuators.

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
struct DriveOf {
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
struct TendonOf {
  Range eyelets;    ///< in Model::eyelets; at least two, and no node twice running
  int command = 0;  ///< channel: the tension, or with a stiffness the length reeled in
  T stiffness = 0;  ///< 0 under tension control
  T length = 0;     ///< as built
};

/// A spring or a pin.
template <class T>
struct SpringOf {
  int node = 0;
  int other = -1;  ///< a node, or -1 for `anchor`
  Vector2<T> anchor;
  T stiffness = 0;
  int length = -1;  ///< channel of the rest length; -1 for a pin, whose length is 0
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

/// A joint holds each body by the affine map that best fits some of its nodes.
template <class T>
struct JointNodeOf {
  int node = 0;
  int side = 0;  ///< 0 on `body`, 1 on the other
  T weight = 0;  ///< in the gap between the two
  Vector2<T> slope;
};

template <class T>
struct JointOf {
  Range nodes;  ///< in Model::joint_nodes
  T stiffness = 0;
  T turning_stiffness = 0;
  int angle = 0;    ///< channel: the angle to hold; on a free hinge, the one that the step starts from
  int torque = -1;  ///< channel; -1 unless it is a free hinge
};

using Drive = DriveOf<double>;
using Share = ShareOf<double>;
using Tendon = TendonOf<double>;
using Spring = SpringOf<double>;
using ActiveRegion = ActiveRegionOf<double>;
using Syringe = SyringeOf<double>;
using JointNode = JointNodeOf<double>;
using Joint = JointOf<double>;

}  // namespace pliant::core
