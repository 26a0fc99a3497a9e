#pragma once

#include <optional>
#include <string>
#include <vector>

#include "render/palette.hpp"
#include "render/recorded_run.hpp"

namespace pliant::render {

/// The names of two columns of a run's series, such as "tip.y". Time is "t".
struct PlotAxes {
  std::string y;
  std::string x = "t";

  bool operator==(const PlotAxes&) const = default;
};

/// Probes or signals against time, or against another. It points into the runs.
struct Plot {
  struct Curve {
    std::string label;  ///< empty if the figure's legend names it
    Colour colour;
    const std::vector<double>* times;
    const std::vector<double>* values;
    const std::vector<double>* across = times;  ///< the values on the x axis
    double dot = 0;                             ///< If not 0, it is drawn as dots of this width.
  };

  std::string name;
  std::string unit;
  std::vector<Curve> curves;
  std::string x_name = "t";
  std::string x_unit = "s";
};

/// The plots that these requests ask for, each "Y" or "Y:X". As Y, "tip" is "tip.x" and "tip.y", and "all" is every
/// probe and state. Throws InputError.
std::vector<PlotAxes> plotted_columns(const std::vector<std::string>& requests,
                                      const std::vector<const Layout*>& layouts);

/// With one run, x and y share a plot. With several, each column has one, with a curve for each run.
std::vector<Plot> plots_of(const std::vector<RecordedRun>& runs, const std::vector<PlotAxes>& columns,
                           const Palette& palette);

/// Each of the `moments` is a line across time, or else a dot on each curve.
void draw_plot(Layer& pen, const Plot& plot, const Bounds& box, const std::vector<double>& moments,
               const Palette& palette);

}  // namespace pliant::render
