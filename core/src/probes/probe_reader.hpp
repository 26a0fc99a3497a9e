#pragma once

// What a probe is written with. A kind of probe is a small struct of plain values, with
//
//     type()               its ProbeType
//     read(reader)         makes one from a ProbeReader
//     measure(team, end)   its reading per metre of depth, as a template on the scalar. A number is returned in x
//
// and perhaps warning(model, reading), the words that follow its name where a reading is not to be trusted.

#include "terms/step.hpp"

namespace pliant::core {

/// For ProbeReader::other_side.
Key with_key();

/// One probe of the scene while it is read.
struct ProbeReader {
  ModelBuilder& builder;
  const Value& entry;
  const ModelOf<Real>& model;
  Probe& probe;
  std::vector<int>& probe_nodes;
  std::vector<Real>& probe_weights;
  std::vector<RealVec2>& probe_points;
  int actuator = -1;  ///< in the Layout, if its type reads one

  int body();
  /// Of the body: a range of Model::probe_nodes, ascending.
  Range nodes();
  /// The same for these nodes of any body.
  Range mean_over(const MeshedBody& own, const std::vector<int>& chosen);
  /// The one that "actuator" names.
  const Layout::Actuator& read_actuator();
  /// The points that "with" names.
  Range other_side() const;
  /// The points of the colliders that "collider" names.
  Range colliders() const;
  /// Where the actuator is in Model::drives if it is a hold, or else in Model::actuators.
  int subject() const;
};

/// The end of a step, as a probe sees it. It has contacts and a gradient only if the probe's type needs them.
template <class T>
struct StepEndOf : StepOf<T> {
  const VectorsOf<T>& velocities;
  const VectorsOf<T>& gradient;  ///< of the incremental potential
  Vec2 last_reading;
  const T* accounts = nullptr;           ///< the internal variables, with the sub-step entered in the Ledger
  const Vector2<T>* readings = nullptr;  ///< of this step, as far as they have been taken
  T time = 0;

  /// The force that is out of balance on a node; none on a held one. A rigid piece is so stiff that the solver's last
  /// error shows as forces between its anchors, so there it is their sum.
  PLIANT_SHARED Vector2<T> residual_at(int node) const {
    const PointTableOf<T>& points = this->model.points;
    const auto on_free = [&](int point) { return points.role[point] == Role::free ? gradient[point] : Vector2<T>{}; };
    if (points.piece[node] < 0) return on_free(node);
    const int* anchors = this->model.pieces[points.piece[node]].anchors;
    return on_free(anchors[0]) + on_free(anchors[1]) + on_free(anchors[2]);
  }
};

}  // namespace pliant::core
