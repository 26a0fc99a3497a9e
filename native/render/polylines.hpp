#pragma once

// Polylines along the edges of a mesh.

#include <vector>

#include "pliant/layout.hpp"
#include "render/drawing.hpp"

namespace pliant::render {

/// The edges round a set of elements, with those on their left.
std::vector<core::Segment> outline_of(const Layout::Body& body, const std::vector<int>& elements);

/// The edges joined end to end, with their nodes at these places.
std::vector<Path> polylines(std::vector<core::Segment> edges, const std::vector<Vec2>& places);

Path path_through(const std::vector<int>& nodes, const std::vector<Vec2>& places);

}  // namespace pliant::render
