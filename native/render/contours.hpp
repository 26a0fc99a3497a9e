#pragma once

// Smooth shading as filled contours, which every format can draw and which keep a vector file small.

#include <vector>

#include "picture/chains.hpp"
#include "render/drawing.hpp"

namespace pliant::render {

std::vector<Path> polylines(const picture::Chains& chains, const std::vector<Vec2>& places);

/// A field that is linear on each triangle, and may jump from one to the next.
class Contours {
 public:
  /// `values` has three for each triangle of the body, and only the chosen triangles count.
  Contours(const Layout::Body& body, const std::vector<int>& chosen, const std::vector<double>& values,
           const std::vector<Vec2>& places);

  [[nodiscard]] double least() const { return least_; }
  /// The closed paths round all that has at least this value, by marching triangles.
  [[nodiscard]] std::vector<Path> above(double level);

 private:
  struct Side {
    core::Segment nodes;
    double from = 0;  ///< the values at its ends
    double to = 0;
    int crossing = 0;     ///< in places_. The two sides of an edge share one if the field is continuous there
    bool is_seam = true;  ///< it is not
  };

  std::vector<Side> sides_;  ///< three for each chosen triangle
  std::vector<Vec2> places_;
  double least_ = core::infinity;
};

}  // namespace pliant::render
