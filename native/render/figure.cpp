#include "render/figure.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "output/text.hpp"
#include "render/formats.hpp"
#include "render/legend.hpp"
#include "render/numbers.hpp"

namespace pliant::render {
namespace {

constexpr double edge = 10;
constexpr double gutter = 10;
constexpr double line_height = 20;
constexpr double title_size = 13;
constexpr double title_leading = 16;

int rows_for(int count, int columns) { return (count + columns - 1) / columns; }

/// On two lines at most.
std::vector<std::string> wrapped(const std::string& title, double width) {
  if (title.empty()) return {};
  const std::string first = ellipsized(title, width, title_size, true);
  const std::string whole = output::plain_text(title);
  const std::size_t space = first.rfind(' ');
  if (first == whole || space == first.npos) return {first};
  return {whole.substr(0, space), ellipsized(whole.substr(space + 1), width, title_size, true)};
}

struct Extent {
  Bounds bounds;
  double padding = 24;  ///< pixels all round, for hatching and arrows
};

Extent extent_of(const std::vector<RecordedRun>& runs, const Look& look) {
  Extent extent;
  std::vector<const picture::Path*> surfaces;
  for (const RecordedRun& run : runs) {
    for (const FigureFrame& frame : run.frames) {
      for (const picture::Part& part : frame.picture.parts) {
        for (const picture::Item& item : part.items) {
          if (item.endless && &frame == run.frames.data()) surfaces.push_back(item.paths.data());
          if (item.endless || item.layer == picture::Layer::forces || !look.shows(part)) continue;
          for (const picture::Path& path : item.paths) {
            for (const auto& [at, offset] : path) {
              extent.bounds.add(at);
              extent.padding = std::max(extent.padding, norm(offset));
            }
          }
        }
      }
    }
    for (std::size_t b = 0; b < run.layout.bodies.size() && look.rest_shape; ++b) {
      for (const auto& [x, y] : run.layout.bodies[b].nodes) {
        extent.bounds.add({x, y});
        if (run.layout.axisymmetric) extent.bounds.add({-x, y});
      }
    }
  }
  // A half-plane has no extent, so only its surface is brought in, and only if it is near.
  const auto [low, high] = extent.bounds;
  for (const picture::Path* surface : surfaces) {
    const Vec2 out = perpendicular(surface->front().offset - surface->back().offset);
    for (const Vec2& normal : {out, -out}) {  // bodies may be under water
      const Vec2 corner{normal.x > 0 ? low.x : high.x, normal.y > 0 ? low.y : high.y};
      const double distance = dot(corner - surface->front().at, normal);
      if (distance > 0 && distance < norm(high - low)) extent.bounds.add(corner - distance * normal);
    }
  }
  return extent;
}

/// What the scenes' `view.bounds` cover, if each has them.
std::optional<Bounds> stated_bounds(const std::vector<RecordedRun>& runs) {
  Bounds bounds;
  for (const RecordedRun& run : runs) {
    if (!run.layout.bounds) return {};
    for (const auto& [x, y] : *run.layout.bounds) bounds.add({x, y});
  }
  return bounds.low.x < bounds.high.x && bounds.low.y < bounds.high.y ? std::optional(bounds) : std::nullopt;
}

}  // namespace

Figure::Figure(const std::vector<RecordedRun>& runs, Style style)
    : runs_(runs), style_(std::move(style)), plots_(plots_of(runs, style_.plots, style_.look.palette)) {
  style_.look.scale = Scale::over(runs, style_.colouring);
  if (!style_.bounds) style_.bounds = stated_bounds(runs);
  style_.shows_time &= style_.shows_scene || style_.animated;
  for (const RecordedRun& run : runs) {
    for (const FigureFrame& frame : run.frames)
      style_.look.largest_force = std::max(style_.look.largest_force, frame.picture.largest_force);
    latest_ = std::max(latest_, run.frames.back().time);
    times_differ_ |= !style_.animated && std::abs(run.frames.back().time - runs[0].frames[0].time) > 1e-9 * latest_;
  }

  const bool has_clock = style_.shows_time && !times_differ_;
  title_ = wrapped(style_.title, style_.width - 2 * edge - (has_clock ? text_width(time_text(latest_)) + gutter : 0));
  top_ = edge + (title_.empty() && !has_clock ? 0 : line_height) + (title_.size() > 1 ? title_leading : 0);
  const int plot_rows = rows_for(static_cast<int>(plots_.size()), plot_columns());
  plot_height_ = std::clamp(0.62 * style_.width / plot_columns() + 30, 140.0, style_.shows_scene ? 190.0 : 320.0);
  if (!style_.shows_scene && style_.height)
    plot_height_ = (*style_.height - top_ - draw_legend(0).second - edge) / plot_rows;
  if (plot_height_ < 80) throw InputError("there is no room for the plots. Make the figure higher.");
  const auto below = [&] { return draw_legend(0).second + plot_rows * plot_height_ + edge; };
  if (style_.shows_scene) {
    arrange_panels((panel_count() > 1 ? 0.8 : 0.7) * style_.width, false);
    // The legend may take another row at another zoom.
    for (int pass = 0; pass < 2 && style_.height; ++pass) arrange_panels(*style_.height - top_ - below(), true);
  }
  height_ = style_.height.value_or(std::ceil(top_ + panels_height_ + below()));
}

double Figure::caption_height() const {
  const bool has_fault =
      std::any_of(runs_.begin(), runs_.end(), [](const RecordedRun& run) { return !run.fault.empty(); });
  return runs_.size() > 1 || (times_differ_ && style_.shows_time) || has_fault ? line_height : 0;
}

int Figure::plot_columns() const {
  const int count = std::max(static_cast<int>(plots_.size()), 1);
  const int most = std::clamp(static_cast<int>(style_.width / 200), 1, count);
  return rows_for(count, rows_for(count, most));  // as evenly as they go
}

void Figure::arrange_panels(double height, bool fills_it) {
  const auto [all, padding] = extent_of(runs_, style_.look);
  const Bounds bounds = style_.bounds.value_or(all);
  const Vec2 extent = bounds.high - bounds.low;
  const int count = panel_count();
  // A grid of designs and times has a row for each design.
  const int fixed =
      std::min(style_.columns.value_or(runs_.size() > 1 && frames_on_show() > 1 ? frames_on_show() : 0), count);
  double best = 0;
  for (int columns = fixed > 0 ? fixed : 1; columns <= (fixed > 0 ? fixed : count); ++columns) {
    const int rows = rows_for(count, columns);
    Vec2 size{(style_.width - 2 * edge + gutter) / columns - gutter, height / rows - caption_height() - gutter};
    if (fixed > 0 && count > 1 && !fills_it) size.y = std::max(size.y, size.x);
    if (std::min(size.x, size.y) < 12) continue;
    const double weight = std::clamp(std::min(size.x / extent.x, size.y / extent.y) * norm(extent) / 520, 0.4, 1.0);
    const double room = style_.bounds ? 0 : std::min(2 * weight * padding, std::min(size.x, size.y) / 2);
    const double zoom = std::min((size.x - room) / extent.x, (size.y - room) / extent.y);
    // Penalises empty cells, so that a full grid wins over a slightly larger zoom.
    const double merit = zoom * std::pow(1.0 * count / (rows * columns), 1.5);
    if (merit <= best) continue;
    best = merit;
    if (!fills_it) size.y = zoom * extent.y + room;
    columns_ = columns;
    weight_ = weight;
    camera_ = {style_.bounds ? zoom * extent : size, 0.5 * (bounds.low + bounds.high), zoom};
    panels_height_ = rows * (size.y + caption_height() + gutter);
  }
  if (best == 0)
    throw InputError("there is no room for " + std::to_string(count) + (count == 1 ? " panel" : " panels") +
                     ". Make the figure larger.");
}

/// With as many decimals as the time step needs, so that the digits stand still in an animation.
std::string Figure::time_text(double time) const {
  const core::Multiple shown = core::fitting_multiple("s", latest_);
  const std::string step = output::decimal(runs_[0].layout.dt / shown.size, 3);
  const std::size_t places = step.find('.') == step.npos ? (step == "0" ? 3 : 0) : step.size() - step.find('.') - 1;
  std::string digits = output::decimal(time / shown.size, 3);
  if (style_.animated && places > 0) {
    if (digits.find('.') == digits.npos) digits += '.';
    digits.resize(digits.find('.') + 1 + places, '0');
  }
  return "t = " + digits + ' ' + shown.symbol;
}

std::pair<Layer, double> Figure::draw_legend(double top) const {
  const Look& look = style_.look;
  Legend legend({edge, top}, style_.width - 2 * edge, look.palette);
  if (style_.shows_legend && style_.shows_scene) {
    if (look.scale) legend.add_colour_bar(*look.scale, style_.colouring);
    legend.add_body_keys(runs_);
    if (look.largest_force > 0) legend.add_force_key(look.largest_force, runs_[0].layout);
    legend.add_scale_bar(camera_.zoom);
  }
  const int count = static_cast<int>(runs_.size());
  for (int i = 0; i < count && count > 1 && style_.shows_legend && !style_.shows_scene; ++i) {
    legend.add_curve_key(look.palette.curve(i, count), runs_[i].caption);
  }
  return {legend.layer(), legend.height() + (legend.height() > 0 && !plots_.empty() ? gutter : 0)};
}

void Figure::draw_panel(Drawing& drawing, Layer& overlay, int panel, int frame) const {
  const Palette& palette = style_.look.palette;
  const int index = panel / frames_on_show();
  const RecordedRun& run = runs_[index];
  const FigureFrame& shown = run.frames[style_.animated ? frame : panel % frames_on_show()];
  const Vec2 pitch{(style_.width - 2 * edge + gutter) / columns_, panels_height_ / rows_for(panel_count(), columns_)};
  const int row = panel / columns_;
  const Vec2 cell{edge + pitch.x * (panel % columns_), top_ + pitch.y * row};
  const Vec2 room = pitch - Vec2{gutter, gutter + caption_height()};
  const Vec2 origin = cell + Vec2{0, caption_height()} + 0.5 * (room - camera_.size);
  drawing.layers.push_back(draw_scene(style_.look, run, shown, camera_, origin, weight_));

  std::string caption = runs_.size() > 1 ? run.caption : "";
  const auto add = [&](const std::string& words) { caption += (caption.empty() ? "" : ", ") + words; };
  if (times_differ_ && style_.shows_time) add(time_text(shown.time));
  if (shown.stopped) add("stopped");
  const double key = runs_.size() > 1 && !plots_.empty() ? 19 : 0;
  const double size = text_width(caption) + key > room.x ? 10 : 12;
  caption = ellipsized(caption, room.x + gutter / 2 - key, size);
  const Vec2 start = cell + Vec2{(room.x - text_width(caption, size) - key) / 2, 14};
  const Colour curve = palette.curve(index, static_cast<int>(runs_.size()));
  if (key > 0) overlay.lines({{start - Vec2{0, 4}, start + Vec2{14, -4}}}, {curve, 2});
  overlay.write({caption, start + Vec2{key, 0}, (shown.stopped ? inks::error : inks::outline).in(palette.is_dark),
                 Align::left, size});
}

Drawing Figure::draw(int frame) const {
  const Palette& palette = style_.look.palette;
  Drawing drawing{size(), palette.background, style_.title};
  auto [overlay, legend_height] = draw_legend(top_ + panels_height_);
  for (int panel = 0; panel < panel_count() && style_.shows_scene; ++panel) draw_panel(drawing, overlay, panel, frame);

  double now = 0;
  for (const RecordedRun& run : runs_) now = std::max(now, run.frames[frame].time);
  const bool has_clock = style_.shows_time && !times_differ_;
  const double baseline = edge + 12;
  for (int line = 0; line < std::ssize(title_); ++line) {
    overlay.write(
        {title_[line], {edge, baseline + line * title_leading}, palette.outline, Align::left, title_size, true});
  }
  if (has_clock) overlay.write({time_text(now), {style_.width - edge, baseline}, palette.outline, Align::right});

  std::vector<double> moments;
  if (style_.animated) moments = {now};
  for (int k = 0; k < frames_on_show() && !style_.animated && style_.shows_scene; ++k) {
    const RecordedRun& first = runs_[0];
    if (!plots_.empty() && first.frames[k].time < first.series.times.back()) moments.push_back(first.frames[k].time);
  }
  const Vec2 pitch{(style_.width - 2 * edge + gutter) / plot_columns(), plot_height_};
  for (int i = 0; i < std::ssize(plots_); ++i) {
    const int row = i / plot_columns();
    const Vec2 corner{edge + pitch.x * (i % plot_columns()), top_ + panels_height_ + legend_height + pitch.y * row};
    draw_plot(overlay, plots_[i], {corner, corner + pitch - Vec2{gutter, 2}}, moments, palette);
  }
  drawing.layers.push_back(std::move(overlay));
  return drawing;
}

}  // namespace pliant::render
