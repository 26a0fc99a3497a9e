#pragma once

#include <array>
#include <optional>

#include "driver/undo.hpp"
#include "solver/workspace.hpp"

namespace pliant::core {

/// A workspace that serves one model after another, and is made anew only for one of another shape.
class Scratch {
 public:
  using Shape = std::array<int, 12>;

  /// All that Workspace's constructor reads from a model.
  static Shape shape_of(const Model& model) {
    return {model.point_count(),
            model.elements.count(),
            model.surface.edges.size(),
            model.signals.channel_of(model.signals.count()),
            model.drives.size(),
            model.active_regions.size(),
            static_cast<int>(model.solver.method),
            static_cast<int>(model.solver.precision),
            model.pieces.size(),
            model.islands.count,
            model.elements.widest,
            model.is_viscous ? 1 : 0};
  }

  Workspace& fitted_to(const Model& model, const State& state) {
    const Shape shape = shape_of(model);
    if (!work_ || shape != shape_) {
      work_.emplace(model);
      shape_ = shape;
    }
    work_->fit(state);
    return *work_;
  }

  UndoRoom& undo_room() { return undo_room_; }

 private:
  Shape shape_{};
  std::optional<Workspace> work_;
  UndoRoom undo_room_;
};

}  // namespace pliant::core
