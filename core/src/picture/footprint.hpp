#pragma once

#include <vector>

#include "picture/chains.hpp"
#include "picture/picture.hpp"

namespace pliant::picture {

inline Vec2 vector_of(const Layout::Point& point) { return {point[0], point[1]}; }

/// Those of these edges that are a surface, as the axis is not.
std::vector<core::Segment> off_axis(const Layout& layout, const Layout::Body& body, std::vector<core::Segment> edges);

/// Where on its body an actuator's marks go. It is the same in every frame.
struct Footprint {
  /// `surface` is the body's boundary, but for any of it that is on the axis.
  Footprint(const Layout::Body& body, const std::vector<core::Segment>& surface, const Layout::Actuator& actuator);

  /// A point of the material, which moves and turns with one element.
  struct Marker {
    int element = 0;
    Vec2 rest;
  };

  Chains edges;            ///< of the boundary between its nodes, with the outside on their left
  std::vector<int> loose;  ///< its other nodes, unless it has all of the body's
  Chains outline;          ///< of its elements
  /// Spread over its elements: first one, and then ever more, each time half as far apart.
  std::vector<std::vector<Marker>> markers;
  double size = 0;  ///< of the part that the first marker stands for, m
};

}  // namespace pliant::picture
