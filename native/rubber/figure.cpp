// The figure of a fit.

#include <algorithm>
#include <cmath>

#include "render/plot.hpp"
#include "rubber/report.hpp"

namespace pliant::rubber {
namespace {

struct Series {
  std::string label;
  render::Colour colour;
  double dot = 0;
  std::vector<double> x{};
  std::vector<double> y{};

  void add(double stretch, double stress) {
    x.push_back(stretch);
    y.push_back(stress);
  }
};

struct Panel {
  std::string name;
  std::vector<Series> series;  ///< the later over the earlier
};

/// The law goes a little past the test's data, or with none as far as the other tests' do.
Panel panel_of(const Report& report, std::size_t index, const render::Palette& palette) {
  const Test& test = tests[index];
  const Reach& reach = report.reaches[index];
  Series measured{"measured", palette.curve(1, 3), 6};
  std::array<double, 2> shown{1, 1};
  double most_stress = 0;
  for (const Curve& curve : report.curves) {
    for (const Sample& sample : curve.samples) {
      if (curve.test == &test || sample.is_on(test)) measured.add(sample.along, sample.stress);
      shown = {std::min(shown[0], sample.along), std::max(shown[1], sample.along)};
      most_stress = std::max(most_stress, std::abs(sample.stress));
    }
  }
  if (measured.x.size() > 100) measured.dot = 3;
  shown = reach.data.value_or(shown);

  Series guessed{"beyond the data", palette.ink(0.35)};
  Series fitted{"fitted", palette.curve(0, 3)};
  Series unstable{"unstable", 0xd62728, 3};
  constexpr int steps = 400;
  for (int step = 0; step <= steps; ++step) {
    const double along = std::lerp(std::pow(shown[0], 1.08), std::pow(shown[1], 1.08), 1.0 * step / steps);
    const double across = std::pow(along, test.power);
    const double stress = report.sheet.stress(along, across);
    if (report.sheet.is_locked(along, across) || std::abs(stress) > 3 * most_stress) continue;
    guessed.add(along, stress);
    if (reach.data && along >= shown[0] && along <= shown[1]) fitted.add(along, stress);
    if (!report.sheet.is_stable(along, across)) unstable.add(along, stress);
  }
  return {std::string(test.name), {measured, guessed, fitted, unstable}};
}

Panel panel_of_general_tables(const Report& report, const render::Palette& palette) {
  Series measured{"measured", palette.curve(1, 3), 6};
  Series fitted{"fitted", palette.curve(0, 3), 3};
  for (const Curve& curve : report.curves) {
    if (curve.test != nullptr) continue;
    for (const Sample& sample : curve.samples) {
      measured.add(sample.along, sample.stress);
      fitted.add(sample.along, report.sheet.stress(sample.along, sample.across));
    }
  }
  return {"biaxial", {measured, fitted}};
}

}  // namespace

render::Drawing Report::draw() const {
  constexpr double width = 700;
  constexpr double pitch = 220;
  constexpr double margin = 10;
  const render::Palette palette;
  std::vector<Panel> panels;
  for (std::size_t i = 0; i < tests.size(); ++i) panels.push_back(panel_of(*this, i, palette));
  panels.push_back(panel_of_general_tables(*this, palette));

  const std::string title = "The fitted material: " + material["model"].get<std::string>();
  render::Layer pen;
  pen.write({title, {margin, margin + 12}, palette.outline, render::Align::left, 13, true});
  double top = margin + 24;
  for (const Panel& panel : panels) {
    render::Plot plot{.name = panel.name + ": nominal stress", .unit = "Pa", .x_name = "stretch", .x_unit = ""};
    for (const Series& own : panel.series) {
      if (own.x.empty()) continue;
      plot.curves.push_back(
          {.label = own.label, .colour = own.colour, .times = &own.x, .values = &own.y, .dot = own.dot});
    }
    if (plot.curves.empty()) continue;
    render::draw_plot(pen, plot, {{margin, top}, {width - margin, top + pitch - margin}}, {}, palette);
    top += pitch;
  }
  return {{width, top}, palette.background, title, {pen}};
}

}  // namespace pliant::rubber
