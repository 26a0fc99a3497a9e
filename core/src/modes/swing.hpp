#pragma once

// Pictures of a mode as it swings.

#include "picture/picture.hpp"
#include "pliant/modes.hpp"

namespace pliant::picture {

class Swing {
 public:
  /// The modes are the simulation's, and must outlive this.
  Swing(const Simulation& simulation, const Modes& modes);

  /// The simulation's, with the nodes where the shapes start from, and no stated view.
  [[nodiscard]] const Layout& layout() const { return layout_; }
  /// At a phase of ±1 the mode is as large as it can be and still be read.
  [[nodiscard]] Picture at(const Mode& mode, double phase);

 private:
  [[nodiscard]] double amplitude_of(const Mode& mode) const;

  Simulation posed_;
  Layout layout_;
};

}  // namespace pliant::picture
