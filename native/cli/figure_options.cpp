#include "figure_options.hpp"

#include <algorithm>
#include <filesystem>

#include "failure.hpp"
#include "files/raster.hpp"
#include "progress.hpp"
#include "render/formats.hpp"
#include "render/numbers.hpp"
#include "saving.hpp"
#include "scene/wording.hpp"
#include "terminal.hpp"

namespace pliant::cli {
namespace {

constexpr double usual_width = 700;
constexpr double pixels_in_a_metre = 96 / 0.0254;
constexpr double largest_side = 10'000;

/// Parses colon-separated values. An empty one is nullopt.
std::vector<std::optional<double>> read_values(const std::string& text, std::size_t count,
                                               std::optional<std::string_view> unit, const std::string& form) {
  std::vector<std::optional<double>> values;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(':', start), text.size());
    const std::string_view part = tables::trim(std::string_view(text).substr(start, end - start));
    values.push_back(part.empty() ? std::nullopt : std::optional(core::read_quantity(part, unit)));
    start = end + 1;
  }
  if (values.size() != count) throw InputError("write " + form + ".");
  return values;
}

render::Bounds read_bounds(const std::string& text) {
  const std::string form = "LEFT:BOTTOM:RIGHT:TOP, as in --bounds=-10mm:0:50mm:30mm";
  const auto sides = read_values(text, 4, "m", form);
  if (!std::all_of(sides.begin(), sides.end(), [](const auto& side) { return side.has_value(); }) ||
      sides[0] >= sides[2] || sides[1] >= sides[3]) {
    throw InputError("write " + form + ".");
  }
  return {{*sides[0], *sides[1]}, {*sides[2], *sides[3]}};
}

void choose_colouring(const FileOptions& files, const Layout& layout, FigurePlan& plan) {
  const core::Words names = {"stress", "strain",  "signed_stress", "signed_strain", "contact_pressure",
                             "fill",   "E_scale", "material",      "none"};
  const std::string name = files.field.value_or(layout.field.empty() ? "stress" : layout.field);
  const auto index = std::find(names.begin(), names.end(), name) - names.begin();
  render::Colouring& colouring = plan.style.colouring;
  if (files.values) {
    core::Notes notes;
    plan.values =
        core::read_numbers(core::reading(*files.values, [&] { return core::files_in("")(*files.values); }), notes);
    for (const std::string& note : notes) log("warning", *files.values + ": " + note);
    colouring.label = std::filesystem::path(*files.values).stem();
  } else if (index < 5) {
    colouring = render::Colouring::of(static_cast<Field>(index));
    plan.settings.field = colouring.field;
  } else if (index < 7) {
    colouring.label = plan.element_map = name;
  } else if (index == std::ssize(names)) {
    throw InputError("--field " + name + ": give " + core::list_text(names) + "." + core::suggestion(name, names));
  } else if (files.map || files.limits || files.label) {
    throw InputError("--map, --limits and --label are for a colour scale, so choose a --field such as stress.");
  }
  if (files.label) colouring.label = *files.label;
  if (files.map) colouring.map = in_context("--map " + *files.map, [&] { return &render::colour_map(*files.map); });
  if (!files.limits) return;
  in_context("--limits " + *files.limits, [&] {
    const auto unit = files.values ? std::nullopt : std::optional<std::string_view>(colouring.unit);
    const auto limits =
        read_values(*files.limits, 2, unit, "LOW:HIGH, as in --limits 0:200kPa; either may be left out");
    if (limits[0] && limits[1] && limits[0] >= limits[1]) throw InputError("give the lower limit first.");
    colouring.low = limits[0];
    colouring.high = limits[1];
  });
}

std::vector<double> choose_times(const FileOptions& files, bool animated, const Layout& layout, double duration) {
  if (animated) {
    if (!files.times.empty()) throw InputError("--time is for a still picture. To end a GIF sooner, use --duration.");
    return render::frame_times(layout.dt, duration, files.frames);
  }
  std::vector<double> times;
  for (const std::string& text : files.times) {
    times.push_back(in_context("--time " + text, [&] {
      const double time = core::read_quantity(text, "s");
      if (time >= 0 && time <= duration + layout.dt / 2) return time;
      throw InputError("the run lasts from 0 to " + render::figure_quantity(duration, "s") +
                       ". A time with no unit is in seconds.");
    }));
  }
  if (files.times.empty()) times.push_back(duration);
  std::sort(times.begin(), times.end());
  return times;
}

}  // namespace

FigurePlan plan_figure(const Options& options, const std::string& extension, const study::Plan& designs,
                       const std::vector<Layout>& layouts, double duration) {
  const Layout& layout = layouts[0];
  const FileOptions& files = options.files;
  const auto shows = [&](const char* part) { return std::count(files.hidden.begin(), files.hidden.end(), part) == 0; };
  FigurePlan plan;
  render::Style& style = plan.style;
  style.animated = extension == ".gif";
  style.columns = files.columns;
  if (files.bounds) style.bounds = in_context("--bounds " + *files.bounds, [&] { return read_bounds(*files.bounds); });
  if (shows("title")) style.title = files.title.value_or(designs.sources().size() == 1 ? layout.title : "");
  style.look = {{files.dark}, files.mesh, files.rest, shows("actuators")};
  style.shows_scene = shows("scene");
  style.shows_legend = shows("legend");
  style.shows_time = shows("time");

  std::vector<const Layout*> all;
  all.reserve(layouts.size());
  for (const Layout& each : layouts) all.push_back(&each);
  const std::vector<std::string> plots =
      files.plots.empty() && !style.shows_scene ? std::vector<std::string>{"all"} : files.plots;
  style.plots = in_context("--plot", [&] { return render::plotted_columns(plots, all); });

  plan.settings = {
      .times = choose_times(files, style.animated, layout, duration), .forces = files.forces, .probes = !plots.empty()};
  choose_colouring(files, layout, plan);
  choose_size(files, extension, plan);
  return plan;
}

void choose_size(const FileOptions& files, const std::string& extension, FigurePlan& plan) {
  const auto is_on_paper = [](const std::optional<std::string>& text) {
    return text && (tables::trim(*text).ends_with('m') || tables::trim(*text).ends_with("in"));
  };
  const auto side = [&](const char* option, std::optional<std::string> text) {
    if (text && text->ends_with("px")) text->resize(text->size() - 2);
    return read_length(option, text);
  };
  const std::optional<double> width = side("--width", files.width);
  const std::optional<double> height = side("--height", files.height);
  if (extension == ".png" || extension == ".gif") {
    plan.zoom = files.dpi                  ? *files.dpi / 96.0
                : extension == ".gif"      ? 1
                : is_on_paper(files.width) ? 300 / 96.0
                : width                    ? std::max(*width / usual_width, 1.0)
                : height                   ? 1
                                           : 2;
  }
  const auto in_drawing = [&](double length, const std::optional<std::string>& text) {
    const double pixels = is_on_paper(text) ? pixels_in_a_metre * length : length / plan.zoom;
    if (pixels >= 60 && pixels * plan.zoom <= largest_side) return pixels;
    throw InputError("a figure's side cannot be " + *text +
                     " at this --dpi. Give pixels, as in 800, or a length on paper, as in 85mm.");
  };
  plan.style.width = width ? in_drawing(*width, files.width) : usual_width;
  if (height) plan.style.height = in_drawing(*height, files.height);
}

std::string encode_figure(const render::Figure& figure, const std::string& extension, const FigurePlan& plan,
                          const FileOptions& files) {
  if (extension == ".svg") return render::to_svg(figure.draw());
  if (extension == ".pdf") return render::to_pdf(figure.draw());
  if (extension == ".png") return render::to_png(figure.draw(), plan.zoom);
  const int frames = static_cast<int>(plan.settings.times.size());
  ProgressBar progress;
  int drawn = 0;
  const auto draw = [&](int frame) {
    progress.update(std::min(drawn++, frames), frames, "drawing");
    return figure.draw(frame);
  };
  // Slows the frame rate of a run with few steps, so that it does not flash by.
  const double rate = files.fps * (2 * frames < files.frames ? 2.0 * frames / files.frames : 1);
  return render::to_gif({frames, rate, files.colours, draw}, plan.zoom);
}

std::string caption_of(const study::Plan& designs, int design) {
  const study::Source& source = designs.source_of(design);
  std::string caption;
  const auto add = [&](const std::string& words) { caption += (caption.empty() || words.empty() ? "" : ", ") + words; };
  if (designs.sources().size() > 1) add(std::filesystem::path(source.name).stem());
  for (const auto& label : designs.labels()) add(label[designs.row_of(design)]);
  const std::vector<double> values = designs.values_of(design);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Layout::Parameter& parameter = source.parameters[i];
    if (std::count(designs.varied().begin(), designs.varied().end(), parameter.name) == 0) continue;
    add(parameter.name + " = " + render::figure_quantity(values[i], parameter.unit));
  }
  return caption;
}

}  // namespace pliant::cli
