#pragma once

#include "model/elements.hpp"
#include "scene/document.hpp"

namespace pliant::rubber {

using core::Json;

/// A thin sheet of a scene's material that keeps its volume, at two stretches in its plane.
class Sheet {
 public:
  /// Throws InputError.
  explicit Sheet(const Json& material);

  [[nodiscard]] double shear_modulus() const { return shear_modulus_; }
  /// Force over the area at rest, along the first stretch.
  [[nodiscard]] double stress(double along, double across) const;
  /// Drucker's condition: every small change of the logarithmic strains takes work from the change of stress.
  [[nodiscard]] bool is_stable(double along, double across) const;
  [[nodiscard]] bool is_locked(double along, double across) const;

 private:
  core::Law law_;
  double shear_modulus_ = 0;
};

}  // namespace pliant::rubber
