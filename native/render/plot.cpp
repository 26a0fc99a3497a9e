#include "render/plot.hpp"

#include <algorithm>
#include <cmath>

#include "render/formats.hpp"
#include "render/numbers.hpp"
#include "scene/wording.hpp"

namespace pliant::render {
namespace {

constexpr double tick_size = 11;

std::string probe_of(const std::string& column) { return column.substr(0, column.find('.')); }

/// Min-max decimation: of the points in each quarter of a pixel's width, only the lowest and the highest can be seen.
Path decimated(const Path& path) {
  Path kept;
  for (auto start = path.begin(); start != path.end();) {
    const auto end = std::find_if(start, path.end(), [&](const Vec2& p) { return p.x > start->x + 0.25; });
    const auto [low, high] = std::minmax_element(start, end, [](const Vec2& a, const Vec2& b) { return a.y < b.y; });
    kept.push_back(*std::min(low, high));
    if (low != high) kept.push_back(*std::max(low, high));
    start = end;
  }
  return kept;
}

/// The axes' limits: time on x, and the values with a margin on y.
Bounds range_of(const Plot& plot) {
  Bounds range;
  range.add({0, plot.curves[0].values->front()});
  for (const Plot::Curve& curve : plot.curves) {
    for (std::size_t i = 0; i < curve.times->size(); ++i) range.add({(*curve.times)[i], (*curve.values)[i]});
  }
  const double size = std::max(std::abs(range.low.y), std::abs(range.high.y));
  const double room = size == 0                                  ? 1
                      : range.high.y - range.low.y > 1e-9 * size ? 0.06 * (range.high.y - range.low.y)
                                                                 : 0.1 * size;
  return {{0, range.low.y - room}, {range.high.x > 0 ? range.high.x : 1, range.high.y + room}};
}

/// From the right, on the line of the plot's name.
void draw_curve_keys(Layer& pen, const Plot& plot, Vec2 end, const Palette& palette) {
  for (auto curve = plot.curves.rbegin(); curve != plot.curves.rend() && !curve->label.empty(); ++curve) {
    pen.write({curve->label, end, palette.outline, Align::right});
    end.x -= text_width(curve->label) + 5;
    pen.lines({{end - Vec2{0, 4}, end - Vec2{14, 4}}}, {curve->colour, 2});
    end.x -= 26;
  }
}

}  // namespace

std::vector<std::string> plotted_columns(const std::vector<std::string>& names,
                                         const std::vector<Layout::Probe>& probes) {
  const output::ProbeSeries series(Layout{.probes = probes});
  core::Words known;
  for (const auto& column : series.columns) known.push_back(column.name);
  std::vector<std::string> columns;
  for (const std::string& name : names) {
    bool found = false;
    for (const auto& column : series.columns) {
      if (name != "all" && name != column.name && name != probe_of(column.name)) continue;
      found = true;
      if (std::find(columns.begin(), columns.end(), column.name) == columns.end()) columns.push_back(column.name);
    }
    if (found) continue;
    throw InputError(known.empty()
                         ? "the scene has no probes to plot."
                         : "there is no probe " + core::in_quotes(name) + "." + core::suggestion(name, known) +
                               " The scene has " + core::list_text(known, "and") + ".");
  }
  return columns;
}

std::vector<Plot> plots_of(const std::vector<RecordedRun>& runs, const std::vector<std::string>& columns,
                           const Palette& palette) {
  std::vector<Plot> plots;
  for (const std::string& name : columns) {
    Plot plot{name};
    for (int i = 0; i < std::ssize(runs); ++i) {
      for (const output::ProbeSeries::Column& column : runs[i].series.columns) {
        if (column.name != name) continue;
        plot.unit = column.unit;
        plot.curves.push_back(
            {"", palette.curve(i, static_cast<int>(runs.size())), &runs[i].series.times, &column.values});
      }
    }
    if (runs.size() == 1 && !plots.empty() && name.ends_with(".y") && plots.back().name == probe_of(name) + ".x") {
      plots.back().name = probe_of(name);
      plots.back().curves[0].label = "x";
      plots.back().curves.push_back({"y", palette.curve(1, 2), plot.curves[0].times, plot.curves[0].values});
    } else if (!plot.curves.empty()) {
      plots.push_back(plot);
    }
  }
  return plots;
}

void draw_plot(Layer& pen, const Plot& plot, const Bounds& box, const std::vector<double>& moments,
               const Palette& palette) {
  const Bounds range = range_of(plot);
  const core::Multiple across = core::fitting_multiple("s", range.high.x);
  const core::Multiple up = core::fitting_multiple(plot.unit, std::max(std::abs(range.low.y), std::abs(range.high.y)));
  Bounds area{box.low + Vec2{0, 20}, box.high - Vec2{6, 34}};
  const std::vector<double> levels =
      ticks(range.low.y / up.size, range.high.y / up.size, std::max((area.high.y - area.low.y) / 20, 3.0));
  double margin = 22;
  for (const double level : levels) margin = std::max(margin, text_width(tick_label(level, levels), tick_size));
  area.low.x += margin + 7;
  const auto place = [&](double time, double value) {
    return Vec2{std::lerp(area.low.x, area.high.x, time / range.high.x),
                std::lerp(area.high.y, area.low.y, (value - range.low.y) / (range.high.y - range.low.y))};
  };

  std::vector<Path> grid;
  std::vector<Path> axes = {{area.low, {area.low.x, area.high.y}, area.high}};
  for (const double level : levels) {
    const Vec2 at = place(0, level * up.size);
    grid.push_back({at, {area.high.x, at.y}});
    axes.push_back({at, at - Vec2{3, 0}});
    pen.write({tick_label(level, levels), at + Vec2{-6, 4}, palette.outline, Align::right, tick_size});
  }
  const std::vector<double> times =
      ticks(0, range.high.x / across.size, std::max((box.high.x - box.low.x - 40) / 34, 2.5));
  for (const double time : times) {
    const Vec2 at = place(time * across.size, range.low.y);
    grid.push_back({at, {at.x, area.low.y}});
    axes.push_back({at, at + Vec2{0, 3}});
    pen.write({tick_label(time, times), at + Vec2{0, 15}, palette.outline, Align::centre, tick_size});
  }
  pen.lines(grid, {palette.ink(0.1), 0.7});
  for (const double moment : moments) {
    const double time = std::min(moment, range.high.x);
    pen.lines({{place(time, range.low.y), place(time, range.high.y)}}, {palette.ink(0.45), 0.9});
  }
  pen.lines(axes, {palette.outline, 0.8});
  for (const Plot::Curve& curve : plot.curves) {
    Path path;
    for (std::size_t i = 0; i < curve.times->size(); ++i) path.push_back(place((*curve.times)[i], (*curve.values)[i]));
    pen.lines({decimated(path)}, {curve.colour, 1.5});
  }

  pen.write({with_unit(plot.name, up), {area.low.x, box.low.y + 12}, palette.outline});
  pen.write(
      {with_unit("time", across), {(area.low.x + area.high.x) / 2, box.high.y - 4}, palette.outline, Align::centre});
  draw_curve_keys(pen, plot, {area.high.x, box.low.y + 12}, palette);
}

}  // namespace pliant::render
