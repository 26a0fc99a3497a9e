#pragma once

// How well a material follows its curves, and how far it can be trusted.

#include <optional>

#include "render/drawing.hpp"
#include "rubber/curve.hpp"
#include "rubber/sheet.hpp"

namespace pliant::rubber {

/// Stretches, in one test.
struct Reach {
  /// In compression, and in tension.
  using Ends = std::array<std::optional<double>, 2>;

  std::optional<std::array<double, 2>> data;  ///< with the state of rest
  Ends unstable;                              ///< where it first is, going out from rest
  Ends locked;
};

struct Report {
  /// A material is tried up to this stretch, or its data's if that is more, and down to the inverse.
  static constexpr double usual_reach = 10;

  Report(Json fitted, std::vector<Curve> measured, Texts warnings_so_far);

  /// What --json prints.
  [[nodiscard]] Json to_json() const;
  /// A plot for each test, and one for the general biaxial tables.
  [[nodiscard]] render::Drawing draw() const;

  Json material;
  Sheet sheet;
  std::vector<Curve> curves;
  std::vector<double> errors;  ///< of each curve: the rms error over the rms stress
  std::array<Reach, tests.size()> reaches;
  Texts verdict;  ///< sentences on where it has no data, is unstable and locks up
  Texts warnings;
};

}  // namespace pliant::rubber
