#include "render/comparison.hpp"

#include <algorithm>
#include <filesystem>

#include "render/figure.hpp"
#include "render/legend.hpp"
#include "render/numbers.hpp"

namespace pliant::render {
namespace {

void draw_one_comparison(Layer& pen, const fitting::Curve& curve, const Bounds& box, const Palette& palette) {
  const std::string caption = std::filesystem::path(curve.file).filename().string() +
                              (curve.settings.empty() ? "" : ", ") + curve.settings + ": rms misfit " +
                              figure_quantity(curve.rms, curve.unit);
  pen.write({ellipsized(caption, box.high.x - box.low.x), box.low + Vec2{0, 14}, palette.outline});

  // Runs that end at their samples are joined in order of x, which need not be that of the rows.
  std::vector<std::pair<double, double>> ends;
  for (std::size_t i = 0; i < curve.x.size() && curve.trace.empty(); ++i)
    ends.emplace_back(curve.x[i], curve.simulated[i]);
  std::ranges::sort(ends);
  std::vector<double> x = curve.times, y = curve.trace;
  for (const auto& [across, value] : ends) {
    x.push_back(across);
    y.push_back(value);
  }
  Plot plot{.name = curve.name, .unit = curve.unit, .x_name = curve.x_name, .x_unit = curve.x_unit};
  const double dot = curve.x.size() > 100 ? 3 : 6;
  plot.curves = {
      {.label = "measured", .colour = palette.curve(1, 2), .times = &curve.x, .values = &curve.measured, .dot = dot},
      {.label = "simulated",
       .colour = palette.curve(0, 2),
       .times = &x,
       .values = &y,
       .dot = x.front() == x.back() ? 4.0 : 0}};
  draw_plot(pen, plot, {box.low + Vec2{0, 20}, box.high}, {}, palette);
}

}  // namespace

Drawing draw_comparison(const std::vector<fitting::Curve>& curves, const std::string& title) {
  constexpr double width = 700, margin = 10;
  const Palette palette;
  const int count = std::min(static_cast<int>(curves.size()), max_panels);
  const int columns = count > 3 ? 2 : 1;
  const int rows = (count + columns - 1) / columns;
  const Vec2 pitch{(width - margin) / columns, count == 1 ? 340.0 : 230.0};
  const double top = title.empty() ? margin : margin + 24;

  Layer pen;
  pen.write(
      {ellipsized(title, width - 2 * margin, 13, true), {margin, margin + 12}, palette.outline, Align::left, 13, true});
  for (int i = 0; i < count; ++i) {
    const int row = i / columns;
    const Vec2 corner{margin + pitch.x * (i % columns), top + pitch.y * row};
    draw_one_comparison(pen, curves[i], {corner, corner + pitch - Vec2{margin, margin}}, palette);
  }
  return {{width, top + pitch.y * rows}, palette.background, title, {pen}};
}

}  // namespace pliant::render
