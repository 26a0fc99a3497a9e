#pragma once

#include <optional>
#include <string>
#include <vector>

#include "render/palette.hpp"
#include "render/recorded_run.hpp"

namespace pliant::render {

/// Probes against time. It points into the runs.
struct Plot {
  struct Curve {
    std::string label;  ///< empty if the figure's legend names it
    Colour colour;
    const std::vector<double>* times;
    const std::vector<double>* values;
  };

  std::string name;
  std::string unit;
  std::vector<Curve> curves;
};

/// The columns that these names stand for: "tip" is "tip.x" and "tip.y", and "all" is every one. Throws InputError.
std::vector<std::string> plotted_columns(const std::vector<std::string>& names,
                                         const std::vector<Layout::Probe>& probes);

/// With one run, x and y share a plot. With several, each column has one, with a curve for each run.
std::vector<Plot> plots_of(const std::vector<RecordedRun>& runs, const std::vector<std::string>& columns,
                           const Palette& palette);

/// With a line at each of the `moments`.
void draw_plot(Layer& pen, const Plot& plot, const Bounds& box, const std::vector<double>& moments,
               const Palette& palette);

}  // namespace pliant::render
