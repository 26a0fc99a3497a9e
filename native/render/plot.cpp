#include "render/plot.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "render/formats.hpp"
#include "render/numbers.hpp"
#include "scene/wording.hpp"

namespace pliant::render {
namespace {

constexpr double tick_size = 11;

/// The columns that each name stands for, in any of the scenes.
class Columns {
 public:
  void add(const Layout& layout) {
    for (const core::Series& column : core::series_of(core::traced_in(layout))) traced_.push_back(column.name);
    for (const auto* list : {&layout.probes, &layout.signals}) {
      for (const Layout::Probe& entry : *list) {
        for (const core::Series& column : core::series_of({entry})) {
          if (!by_name_.try_emplace(column.name, 1, column.name).second) continue;
          names_.push_back(column.name);
          if (entry.size > 1) by_name_[entry.name].push_back(column.name);
        }
      }
    }
  }

  [[nodiscard]] bool has(const std::string& name) const { return name == "all" || by_name_.contains(name); }

  [[nodiscard]] const std::vector<std::string>& of(const std::string& name) const {
    if (name == "all" && traced_.empty()) throw InputError("the scene has no probes to plot.");
    return name == "all" ? traced_ : named(name);
  }

  /// For the x axis.
  [[nodiscard]] std::string one(const std::string& name) const {
    if (name == "t" || named(name).size() == 1) return name;
    throw InputError("the x axis takes one number, and " + core::in_quotes(name) + " is a vector. Write " +
                     core::in_quotes(name + ".x") + " or " + core::in_quotes(name + ".y") + ".");
  }

 private:
  [[nodiscard]] const std::vector<std::string>& named(const std::string& name) const {
    if (const auto found = by_name_.find(name); found != by_name_.end()) return found->second;
    if (names_.empty()) throw InputError("the scene has no probes to plot.");
    const core::Words known(names_.begin(), names_.end());
    throw InputError("there is no probe, signal or state " + core::in_quotes(name) + "." +
                     core::suggestion(name, known) + " The scene has " + core::list_text(known, "and") + ".");
  }

  std::vector<std::string> names_;  // of the columns
  std::vector<std::string> traced_;
  std::map<std::string, std::vector<std::string>> by_name_;
};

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

/// For a path that may turn back: a point within a quarter of a pixel of the last cannot be seen.
Path thinned(const Path& path) {
  Path kept;
  for (const Vec2& point : path) {
    if (kept.empty() || &point == &path.back() || norm(point - kept.back()) > 0.25) kept.push_back(point);
  }
  return kept;
}

/// Each as a path of its own, and one at most in a pixel.
std::vector<Path> scattered(const Path& points) {
  std::vector<Path> dots;
  std::set<std::pair<long, long>> taken;
  for (const Vec2& point : points) {
    if (taken.emplace(std::lround(point.x), std::lround(point.y)).second) dots.push_back({point});
  }
  return dots;
}

double margin_round(double low, double high) {
  const double size = std::max(std::abs(low), std::abs(high));
  return size == 0 ? 1 : high - low > 1e-9 * size ? 0.06 * (high - low) : 0.1 * size;
}

/// The axes' limits. Time starts at 0, and anything else has a margin.
Bounds range_of(const Plot& plot) {
  Bounds range;
  for (const Plot::Curve& curve : plot.curves) {
    for (std::size_t i = 0; i < curve.values->size(); ++i) range.add({(*curve.across)[i], (*curve.values)[i]});
  }
  const Vec2 room{margin_round(range.low.x, range.high.x), margin_round(range.low.y, range.high.y)};
  if (plot.x_name != "t") return {range.low - room, range.high + room};
  return {{0, range.low.y - room.y}, {range.high.x > 0 ? range.high.x : 1, range.high.y + room.y}};
}

/// The row that is nearest to a time.
std::size_t row_at(const std::vector<double>& times, double time) {
  const std::size_t after = std::lower_bound(times.begin(), times.end() - 1, time) - times.begin();
  return after > 0 && time - times[after - 1] < times[after] - time ? after - 1 : after;
}

/// From the right, on the line of the plot's name.
void draw_curve_keys(Layer& pen, const Plot& plot, Vec2 end, const Palette& palette) {
  for (auto curve = plot.curves.rbegin(); curve != plot.curves.rend() && !curve->label.empty(); ++curve) {
    pen.write({curve->label, end, palette.outline, Align::right});
    end.x -= text_width(curve->label) + 5;
    if (curve->dot > 0) {
      pen.lines({{end - Vec2{4, 4}}}, {curve->colour, 5});
    } else {
      pen.lines({{end - Vec2{0, 4}, end - Vec2{14, 4}}}, {curve->colour, 2});
    }
    end.x -= 26;
  }
}

}  // namespace

std::vector<PlotAxes> plotted_columns(const std::vector<std::string>& requests,
                                      const std::vector<const Layout*>& layouts) {
  Columns known;
  for (const Layout* layout : layouts) known.add(*layout);
  std::vector<PlotAxes> plots;
  for (const std::string& request : requests) {
    // An actuator's name may have a colon of its own.
    std::size_t colon = request.find(':');
    while (colon != request.npos && !known.has(request.substr(0, colon))) colon = request.find(':', colon + 1);
    if (colon == request.npos && !known.has(request)) colon = request.rfind(':');
    const std::string x = colon == request.npos ? "t" : known.one(request.substr(colon + 1));
    const std::string name = request.substr(0, colon);
    for (const std::string& y : known.of(name)) {
      const PlotAxes axes{y, x};
      if ((y != x || name != "all") && std::find(plots.begin(), plots.end(), axes) == plots.end())
        plots.push_back(axes);
    }
  }
  return plots;
}

std::vector<Plot> plots_of(const std::vector<RecordedRun>& runs, const std::vector<PlotAxes>& columns,
                           const Palette& palette) {
  std::vector<Plot> plots;
  for (const auto& [name, x_name] : columns) {
    Plot plot{.name = name, .x_name = x_name};
    for (int i = 0; i < std::ssize(runs); ++i) {
      const output::ProbeSeries& series = runs[i].series;
      const auto* y = series.column(name);
      const auto* x = series.column(x_name);
      if (y == nullptr || (x == nullptr && x_name != "t")) continue;
      plot.unit = y->unit;
      if (x != nullptr) plot.x_unit = x->unit;
      plot.curves.push_back({"", palette.curve(i, static_cast<int>(runs.size())), &series.times, &y->values,
                             x != nullptr ? &x->values : &series.times});
    }
    const std::string vector = name.ends_with(".y") ? name.substr(0, name.size() - 2) : "";
    if (runs.size() == 1 && !plots.empty() && plots.back().name == vector + ".x" && plots.back().x_name == x_name) {
      plots.back().name = vector;
      plots.back().curves[0].label = "x";
      Plot::Curve& second = plots.back().curves.emplace_back(plot.curves[0]);
      second.label = "y";
      second.colour = palette.curve(1, 2);
    } else if (!plot.curves.empty()) {
      plots.push_back(plot);
    }
  }
  return plots;
}

void draw_plot(Layer& pen, const Plot& plot, const Bounds& box, const std::vector<double>& moments,
               const Palette& palette) {
  const Bounds range = range_of(plot);
  const bool over_time = plot.x_name == "t";
  const core::Multiple across =
      core::fitting_multiple(plot.x_unit, std::max(std::abs(range.low.x), std::abs(range.high.x)));
  const core::Multiple up = core::fitting_multiple(plot.unit, std::max(std::abs(range.low.y), std::abs(range.high.y)));
  Bounds area{box.low + Vec2{0, 20}, box.high - Vec2{6, 34}};
  const std::vector<double> levels =
      ticks(range.low.y / up.size, range.high.y / up.size, std::max((area.high.y - area.low.y) / 20, 3.0));
  double margin = 22;
  for (const double level : levels) margin = std::max(margin, text_width(tick_label(level, levels), tick_size));
  area.low.x += margin + 7;
  const auto place = [&](double x, double value) {
    return Vec2{std::lerp(area.low.x, area.high.x, (x - range.low.x) / (range.high.x - range.low.x)),
                std::lerp(area.high.y, area.low.y, (value - range.low.y) / (range.high.y - range.low.y))};
  };

  std::vector<Path> grid;
  std::vector<Path> axes = {{area.low, {area.low.x, area.high.y}, area.high}};
  for (const double level : levels) {
    const Vec2 at = place(range.low.x, level * up.size);
    grid.push_back({at, {area.high.x, at.y}});
    axes.push_back({at, at - Vec2{3, 0}});
    pen.write({tick_label(level, levels), at + Vec2{-6, 4}, palette.outline, Align::right, tick_size});
  }
  const std::vector<double> marks =
      ticks(range.low.x / across.size, range.high.x / across.size, std::max((box.high.x - box.low.x - 40) / 34, 2.5));
  for (const double mark : marks) {
    const Vec2 at = place(mark * across.size, range.low.y);
    grid.push_back({at, {at.x, area.low.y}});
    axes.push_back({at, at + Vec2{0, 3}});
    pen.write({tick_label(mark, marks), at + Vec2{0, 15}, palette.outline, Align::centre, tick_size});
  }
  pen.lines(grid, {palette.ink(0.1), 0.7});
  for (const double moment : moments) {
    const double time = std::min(moment, range.high.x);
    if (over_time) pen.lines({{place(time, range.low.y), place(time, range.high.y)}}, {palette.ink(0.45), 0.9});
  }
  pen.lines(axes, {palette.outline, 0.8});
  for (const Plot::Curve& curve : plot.curves) {
    Path path;
    for (std::size_t i = 0; i < curve.values->size(); ++i)
      path.push_back(place((*curve.across)[i], (*curve.values)[i]));
    if (curve.dot > 0) {
      pen.lines(scattered(path), {curve.colour, curve.dot});
    } else {
      pen.lines({over_time ? decimated(path) : thinned(path)}, {curve.colour, 1.5});
    }
    for (const double moment : moments) {
      if (!over_time) pen.lines({{path[row_at(*curve.times, moment)]}}, {curve.colour, 7});
    }
  }

  pen.write({with_unit(plot.name, up), {area.low.x, box.low.y + 12}, palette.outline});
  pen.write({with_unit(over_time ? "time" : plot.x_name, across),
             {(area.low.x + area.high.x) / 2, box.high.y - 4},
             palette.outline,
             Align::centre});
  draw_curve_keys(pen, plot, {area.high.x, box.low.y + 12}, palette);
}

}  // namespace pliant::render
