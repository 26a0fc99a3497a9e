#pragma once

#include <optional>
#include <string>
#include <vector>

#include "render/palette.hpp"
#include "render/recorded_run.hpp"

namespace pliant::render {

/// What the values of elements are, and what the user has chosen of their colours.
struct Colouring {
  std::string label;
  std::string unit;  ///< SI
  std::optional<Field> field;
  bool is_signed = false;
  std::optional<double> low;
  std::optional<double> high;
  const ColourMap* map = nullptr;

  static Colouring of(Field field);
};

/// One scale for every body, frame and run.
struct Scale {
  /// Nothing if no soft element has a value. Throws InputError if the limits leave no range.
  static std::optional<Scale> over(const std::vector<RecordedRun>& runs, const Colouring& colouring);

  [[nodiscard]] Colour colour(double value) const { return shade_of(*map, (value - low) / (high - low)); }

  double low = 0;
  double high = 1;
  bool clips_low = false;  ///< some values are beyond that end
  bool clips_high = false;
  const ColourMap* map = nullptr;
};

}  // namespace pliant::render
