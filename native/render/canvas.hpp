#pragma once

// One frame of one run, drawn as the playground draws it.

#include <optional>
#include <vector>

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
};

struct Camera {
  Vec2 size;
  Vec2 centre;      ///< m
  double zoom = 1;  ///< pixels for a metre

  [[nodiscard]] Vec2 project(const Vec2& point) const { return 0.5 * size + zoom * flipped(point - centre); }
  /// A direction of the scene as one of the drawing.
  static Vec2 flipped(const Vec2& direction) { return {direction.x, -direction.y}; }
};

struct Canvas {
  const Look& look;
  const RecordedRun& run;
  const FigureFrame& frame;
  Camera camera;
  std::vector<std::vector<Vec2>> places;  ///< of each body's nodes

  // From the back to the front
  Layer backdrop;
  Layer under;
  Layer bodies;
  Layer regions;
  Layer over;
};

/// In a box whose top left corner is at `origin`. Lines and symbols are `weight` times their usual size.
Layer draw_scene(const Look& look, const RecordedRun& run, const FigureFrame& frame, const Camera& camera,
                 const Vec2& origin, double weight);

void draw_actuator(Canvas& canvas, int index);

}  // namespace pliant::render
