#pragma once

#include <array>
#include <optional>

#include "driver/undo.hpp"
#include "solver/workspace.hpp"

namespace pliant::core {

/// A workspace that serves one model after another, and is made anew only for one of another shape.
class Scratch {
 public:
  using Shape = std::array<int, 23>;

  /// All that Workspace's constructor reads.
  static Shape shape_of(const Model& model, const Topology& topology) {
    return {model.point_count(),
            model.elements.count(),
            model.surface.edges.size(),
            model.signals.channel_of(model.signals.count()),
            model.drives.size(),
            model.rough_spans.size(),
            model.actuators.count,
            model.internal_variables,
            model.peak_room,
            model.fluid.points.size(),
            model.has_active_material,
            model.is_plane_stress + 2 * model.is_axisymmetric,
            model.solver.is_matrix_free(),
            model.pieces.size(),
            model.islands.count,
            model.elements.groups.quadratic.size(),
            model.elements.groups.viscous_quadratic.count,
            model.elements.groups.viscous_linear.count,
            model.elements.groups.quadrilaterals.count,
            model.elements.groups.viscous_quadrilaterals.count,
            model.elements.corner_cells.size(),
            topology.gradient_slots.items.size(),
            topology.widest_row};
  }

  Workspace& fitted_to(const Model& model, const Topology& topology, const State& state) {
    const Shape shape = shape_of(model, topology);
    if (!work_ || shape != shape_) {
      work_.emplace(model, topology);
      shape_ = shape;
    }
    work_->fit(state);
    return *work_;
  }

  UndoRoom& undo_room() { return undo_room_; }
  Suspension& suspension_room() { return suspension_room_; }

 private:
  Shape shape_{};
  std::optional<Workspace> work_;
  UndoRoom undo_room_;
  Suspension suspension_room_;
};

}  // namespace pliant::core
