#include "arguments.hpp"
#include "guarded.hpp"
#include "monitor.hpp"
#include "render/figure.hpp"
#include "render/formats.hpp"
#include "render/mode_figure.hpp"

namespace pliant::python {
namespace {

using render::RecordedRun;
using FieldName = std::optional<std::string>;

render::CaptureSettings settings_of(const FieldName& field, bool forces, std::vector<double> times = {}) {
  return {std::move(times), field ? std::optional(field_named(*field)) : std::nullopt, forces, /*probes=*/true};
}

RecordedRun record_scene(const Scene& scene, const std::vector<double>& times, const FieldName& field, bool forces,
                         int steps, Monitor& monitor) {
  const render::CaptureSettings settings = settings_of(field, forces, times);
  int done = 0;
  return without_gil([&] { return render::record(scene, settings, [&] { monitor.report_or_throw(++done, steps); }); });
}

void capture(RecordedRun& run, GuardedSimulation& self, const FieldName& field, bool forces,
             std::optional<double> time) {
  run.frames.push_back(render::capture(*self.lease(), settings_of(field, forces)));
  run.series.record(*self.lease());
  if (time) run.frames.back().time = run.series.times.back() = *time;
}

render::Style style_of(const py::dict& choices, const std::vector<RecordedRun>& runs) {
  using Size = std::optional<double>;
  const auto shows = [&](const char* part) { return choices[part].cast<bool>(); };
  render::Style style{.width = choices["width"].cast<double>(),
                      .height = choices["height"].cast<Size>(),
                      .columns = choices["columns"].cast<std::optional<int>>(),
                      .title = choices["title"].cast<std::string>(),
                      .look = {{shows("dark")}, shows("mesh"), shows("rest")},
                      .animated = shows("animated"),
                      .shows_legend = shows("legend")};
  if (!choices["bounds"].is_none()) {
    const Points corners = Numbers(choices["bounds"], "bounds").points(2);
    if (corners(0, 0) >= corners(1, 0) || corners(0, 1) >= corners(1, 1)) {
      throw InputError("bounds must be [[left, bottom], [right, top]].");
    }
    style.bounds = {{corners(0, 0), corners(0, 1)}, {corners(1, 0), corners(1, 1)}};
  }
  if (const auto field = choices["field"].cast<FieldName>())
    style.colouring = render::Colouring::of(field_named(*field));
  if (!choices["map"].is_none()) style.colouring.map = &render::colour_map(choices["map"].cast<std::string>());
  if (!choices["limits"].is_none()) {
    const Eigen::Vector2d limits = Numbers(choices["limits"], "limits").vector();
    style.colouring.low = limits[0];
    style.colouring.high = limits[1];
  }
  std::vector<const Layout*> layouts;
  layouts.reserve(runs.size());
  for (const RecordedRun& run : runs) layouts.push_back(&run.layout);
  style.plots = render::plotted_columns(choices["plots"].cast<std::vector<std::string>>(), layouts);
  return choices.contains("of_modes") ? render::style_for_swings(std::move(style), runs) : style;
}

py::bytes still_of(const render::Drawing& drawing, const std::string& format, double zoom) {
  return without_gil([&] {
    if (format == "png") return render::to_png(drawing, zoom);
    return format == "svg" ? render::to_svg(drawing) : render::to_pdf(drawing);
  });
}

/// Each is 0xRRGGBB.
py::object pixels_of(const render::Drawing& drawing, double zoom) {
  const render::Raster raster = without_gil([&] { return render::rasterise(drawing, zoom); });
  return array_of(raster.pixels.data(), {raster.height, raster.width}, "uint32");
}

/// A figure that owns the runs that it refers to.
class OwningFigure {
 public:
  OwningFigure(std::vector<RecordedRun> runs, const py::dict& choices)
      : runs_(std::move(runs)), figure_(runs_, style_of(choices, runs_)) {}
  OwningFigure(const OwningFigure&) = delete;
  OwningFigure& operator=(const OwningFigure&) = delete;

  [[nodiscard]] py::bytes still(const std::string& format, double zoom) const { return still_of(draw(), format, zoom); }

  [[nodiscard]] py::bytes gif(double rate, Monitor& monitor) const {
    const int frames = static_cast<int>(runs_[0].frames.size());
    const auto draw_frame = [&](int frame) {
      monitor.report_or_throw(frame, frames);
      return figure_.draw(frame);
    };
    return without_gil(
        [&] { return render::to_gif({.frames = frames, .rate = rate, .draw = draw_frame}, /*zoom=*/1); });
  }

  [[nodiscard]] py::object pixels(double zoom) const { return pixels_of(draw(), zoom); }

 private:
  [[nodiscard]] render::Drawing draw() const {
    return without_gil([&] { return figure_.draw(); });
  }

  std::vector<RecordedRun> runs_;
  render::Figure figure_;
};

}  // namespace

void bind_pictures(py::module_& module) {
  module.attr("max_panels") = render::max_panels;
  module.def("frame_times", render::frame_times);
  py::class_<RecordedRun>(module, "RecordedRun")
      .def(py::init(&record_scene))
      .def(py::init([](GuardedSimulation& self) { return RecordedRun(*self.lease()); }))
      .def("capture", capture)
      .def("__len__", [](const RecordedRun& run) { return run.frames.size(); })
      .def_readwrite("caption", &RecordedRun::caption)
      .def_readonly("unconverged_steps", &RecordedRun::unconverged_steps)
      .def_readonly("fault", &RecordedRun::fault);
  py::class_<render::Drawing>(module, "Drawing").def("still", still_of).def("pixels", pixels_of);
  py::class_<OwningFigure>(module, "Figure")
      .def(py::init<std::vector<RecordedRun>, const py::dict&>())
      .def("still", &OwningFigure::still)
      .def("gif", &OwningFigure::gif)
      .def("pixels", &OwningFigure::pixels);
}

}  // namespace pliant::python
