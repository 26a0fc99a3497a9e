#pragma once

// Bodies at rest, for cutting and printing. Both files are in millimetres.

#include <string>
#include <vector>

#include "pliant/layout.hpp"

namespace pliant::output {

/// A closed path for each body, with its holes, at true size.
std::string outline_svg(const std::vector<Layout::Body>& bodies, const std::string& title);

/// Binary STL of the bodies, from z = 0 to `depth` (m). Every edge has exactly two faces.
std::string extruded_stl(const std::vector<Layout::Body>& bodies, double depth);
/// The same, turned about their axis, which becomes z.
std::string revolved_stl(const std::vector<Layout::Body>& bodies);

/// Non-manifold vertices, where material meets only at a corner. Both formats split them, as they cannot be made.
int count_hinges(const Layout::Body& body);

}  // namespace pliant::output
