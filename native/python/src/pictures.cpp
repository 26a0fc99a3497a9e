#include "arguments.hpp"
#include "guarded.hpp"
#include "render/figure.hpp"
#include "render/formats.hpp"
#include "watch.hpp"

namespace pliant::python {
namespace {

using render::Take;
using FieldName = std::optional<std::string>;

render::Script script_of(const FieldName& field, bool forces, std::vector<double> times = {}) {
  return {std::move(times), field ? std::optional(field_named(*field)) : std::nullopt, forces, /*traces=*/true};
}

Take record_scene(const Scene& scene, const std::vector<double>& times, const FieldName& field, bool forces, int steps,
                  Watch& watch) {
  const render::Script script = script_of(field, forces, times);
  int done = 0;
  return unlocked([&] { return render::record(scene, script, [&] { watch.report_or_throw(++done, steps); }); });
}

void capture(Take& take, GuardedSimulation& self, const FieldName& field, bool forces, std::optional<double> time) {
  take.frames.push_back(render::capture(*self.lease(), script_of(field, forces)));
  take.trace.record(*self.lease());
  if (time) take.frames.back().time = take.trace.times.back() = *time;
}

render::Style style_of(const py::dict& choices, const std::vector<Take>& takes) {
  using Size = std::optional<double>;
  const auto shows = [&](const char* part) { return choices[part].cast<bool>(); };
  render::Style style{
      .width = choices["width"].cast<double>(),
      .height = choices["height"].cast<Size>(),
      .columns = choices["columns"].cast<std::optional<int>>(),
      .title = choices["title"].cast<std::string>(),
      .look = {shows("dark") ? render::Palette::dark() : render::Palette(), shows("mesh"), shows("rest")},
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
  std::vector<Layout::Probe> probes;
  for (const Take& take : takes) probes.insert(probes.end(), take.layout.probes.begin(), take.layout.probes.end());
  style.plots = render::plotted_columns(choices["plots"].cast<std::vector<std::string>>(), probes);
  return style;
}

/// A figure with the takes that it refers to.
class Sheet {
 public:
  Sheet(std::vector<Take> takes, const py::dict& choices)
      : takes_(std::move(takes)), figure_(takes_, style_of(choices, takes_)) {}
  Sheet(const Sheet&) = delete;
  Sheet& operator=(const Sheet&) = delete;

  [[nodiscard]] py::bytes still(const std::string& format, double zoom) const {
    return unlocked([&] {
      const render::Drawing drawing = figure_.draw();
      if (format == "png") return render::to_png(drawing, zoom);
      return format == "svg" ? render::to_svg(drawing) : render::to_pdf(drawing);
    });
  }

  [[nodiscard]] py::bytes gif(double rate, Watch& watch) const {
    const int frames = static_cast<int>(takes_[0].frames.size());
    const auto draw = [&](int frame) {
      watch.report_or_throw(frame, frames);
      return figure_.draw(frame);
    };
    return unlocked([&] { return render::to_gif({.frames = frames, .rate = rate, .draw = draw}, /*zoom=*/1); });
  }

  /// Each is 0xRRGGBB.
  [[nodiscard]] py::object pixels(double zoom) const {
    const render::Raster raster = unlocked([&] { return render::rasterise(figure_.draw(), zoom); });
    return array_of(raster.pixels.data(), {raster.height, raster.width}, "uint32");
  }

 private:
  std::vector<Take> takes_;
  render::Figure figure_;
};

}  // namespace

void bind_pictures(py::module_& module) {
  module.attr("most_panels") = render::most_panels;
  module.def("frame_times", render::frame_times);
  py::class_<Take>(module, "Take")
      .def(py::init(&record_scene))
      .def(py::init([](GuardedSimulation& self) {
        return Take{.layout = self->layout(), .trace = output::Trace(self->layout())};
      }))
      .def("capture", capture)
      .def("__len__", [](const Take& take) { return take.frames.size(); })
      .def_readwrite("caption", &Take::caption)
      .def_readonly("unconverged_steps", &Take::unconverged_steps)
      .def_readonly("fault", &Take::fault);
  py::class_<Sheet>(module, "Sheet")
      .def(py::init<std::vector<Take>, const py::dict&>())
      .def("still", &Sheet::still)
      .def("gif", &Sheet::gif)
      .def("pixels", &Sheet::pixels);
}

}  // namespace pliant::python
