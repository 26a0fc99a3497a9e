#pragma once

// Paints the core's picture of one frame.

#include <optional>

#include "render/palette.hpp"
#include "render/recorded_run.hpp"
#include "render/scale.hpp"

namespace pliant::render {

/// The length of the arrow of the largest contact force.
inline constexpr double force_arrow = 40;

/// What all the panels of a figure share.
struct Look {
  Palette palette;
  bool mesh = false;
  bool rest_shape = false;
  bool actuators = true;
  std::optional<Scale> scale;
  double largest_force = 0;

  [[nodiscard]] bool shows(const picture::Part& part) const { return actuators || part.section != "actuators"; }
};

struct Camera {
  Vec2 size;
  Vec2 centre;      ///< m
  double zoom = 1;  ///< pixels for a metre

  /// With an offset in pixels, whose y runs up too.
  [[nodiscard]] Vec2 project(const Vec2& point, const Vec2& offset = {}) const {
    const Vec2 from_centre = zoom * (point - centre) + offset;
    return 0.5 * size + Vec2{from_centre.x, -from_centre.y};
  }
};

/// In a box whose top left corner is at `origin`. Lines and symbols are `weight` times their usual size.
Layer draw_scene(const Look& look, const RecordedRun& run, const FigureFrame& frame, const Camera& camera,
                 const Vec2& origin, double weight);

}  // namespace pliant::render
