#include "render/mode_figure.hpp"

#include <cmath>
#include <utility>

#include "modes/swing.hpp"
#include "render/numbers.hpp"

namespace pliant::render {
namespace {

std::string label_of(const Mode& mode, bool is_buckling) {
  if (is_buckling) return "load × " + figure_number(mode.load_factor);
  return mode.growth_rate > 0 ? "unstable" : figure_number(mode.frequency) + (mode.rigid ? " Hz, rigid" : " Hz");
}

/// At the corners of each body's triangles.
std::vector<std::vector<double>> lengths_of(const Mode& mode, const Layout& layout) {
  std::vector<std::vector<double>> lengths;
  for (const Layout::Body& body : layout.bodies) {
    const Points& shape = mode.shape.at(body.name);
    std::vector<double>& own = lengths.emplace_back();
    for (const auto& corners : body.triangles) {
      for (const int node : corners) own.push_back(std::min(shape.row(node).norm(), 1.0));
    }
  }
  return lengths;
}

}  // namespace

std::vector<RecordedRun> swings_of(const Simulation& simulation, const Modes& modes, int frames) {
  if (modes.modes.empty()) throw InputError("there is no mode to draw: " + modes.warnings.front());
  picture::Swing swing(simulation, modes);
  std::vector<RecordedRun> runs;
  for (const Mode& mode : modes.modes) {
    RecordedRun& run = runs.emplace_back(simulation);
    run.layout = swing.layout();
    run.caption = "mode " + std::to_string(runs.size()) + ": " + label_of(mode, modes.buckling);
    const std::vector<std::vector<double>> lengths = lengths_of(mode, run.layout);
    for (int k = 0; k < frames; ++k)
      run.frames.push_back({.picture = swing.at(mode, std::cos(2 * core::pi * k / frames)), .values = lengths});
  }
  return runs;
}

Style style_for_swings(Style style, const std::vector<RecordedRun>& swings) {
  style.colouring = {.label = "relative motion", .low = 0, .high = 1, .map = style.colouring.map};
  style.look.rest_shape = true;
  style.shows_time = false;
  // A lone panel has no caption.
  if (swings.size() == 1) style.title = swings[0].caption + (style.title.empty() ? "" : ". ") + style.title;
  return style;
}

}  // namespace pliant::render
