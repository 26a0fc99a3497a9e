#pragma once

#include <optional>
#include <string>
#include <vector>

#include "render/canvas.hpp"
#include "render/plot.hpp"

namespace pliant::render {

inline constexpr int max_panels = 256;

struct Style {
  double width = 700;
  std::optional<double> height;  ///< default: what the panels need
  std::optional<int> columns;    ///< of panels; default: as many as show them largest
  std::optional<Bounds> bounds;  ///< m; default: the scenes' own, or else all that moves
  std::string title;
  Colouring colouring;
  Look look;  ///< The figure sets its scale and its largest force.
  std::vector<PlotAxes> plots;
  bool animated = false;  ///< The frames follow one another, rather than stand side by side.
  bool shows_scene = true;
  bool shows_legend = true;
  bool shows_time = true;
};

/// From the top: a title, a panel for each run and frame, the legend, and plots. All panels share a view and a scale.
class Figure {
 public:
  /// The runs must have equally many frames, and outlive this. Throws InputError.
  Figure(const std::vector<RecordedRun>& runs, Style style);

  [[nodiscard]] Vec2 size() const { return {style_.width, height_}; }
  [[nodiscard]] Drawing draw(int frame = 0) const;

 private:
  [[nodiscard]] int frames_on_show() const { return style_.animated ? 1 : static_cast<int>(runs_[0].frames.size()); }
  [[nodiscard]] int panel_count() const { return static_cast<int>(runs_.size()) * frames_on_show(); }
  [[nodiscard]] double caption_height() const;
  [[nodiscard]] int plot_columns() const;
  [[nodiscard]] std::string time_text(double time) const;
  [[nodiscard]] std::pair<Layer, double> draw_legend(double top) const;
  void arrange_panels(double height, bool fills_it);
  void draw_panel(Drawing& drawing, Layer& overlay, int panel, int frame) const;

  const std::vector<RecordedRun>& runs_;
  Style style_;
  std::vector<Plot> plots_;
  std::vector<std::string> title_;  ///< its lines
  double latest_ = 0;               ///< the time of the last frame
  bool times_differ_ = false;       ///< between the panels of a still picture

  double top_ = 0;  ///< of the panels
  int columns_ = 1;
  double panels_height_ = 0;
  Camera camera_;
  double weight_ = 1;
  double plot_height_ = 0;
  double height_ = 0;
};

}  // namespace pliant::render
