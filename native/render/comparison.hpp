#pragma once

#include "fitting/fit.hpp"
#include "render/drawing.hpp"

namespace pliant::render {

/// A plot for each curve, with the simulation as a line over the measurements' dots. It shows the first `max_panels`.
Drawing draw_comparison(const std::vector<fitting::Curve>& curves, const std::string& title);

}  // namespace pliant::render
