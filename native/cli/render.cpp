#include <algorithm>
#include <cmath>
#include <mutex>

#include "batch/threads.hpp"
#include "figure_options.hpp"
#include "files/to_mesh.hpp"
#include "load.hpp"
#include "model/compile.hpp"
#include "progress.hpp"
#include "quantity.hpp"
#include "saving.hpp"

namespace pliant::cli {
namespace {

std::string name_of_design(const study::Plan& designs, int design) {
  return designs.size() == 1 ? designs.source_of(design).name : caption_of(designs, design);
}

/// Builds each design once, so that a mistake in the last is found before the first runs.
std::vector<Layout> check_designs(const study::Plan& designs) {
  std::vector<Layout> layouts;
  for (int design = 0; design < designs.size(); ++design) {
    const study::Source& source = designs.source_of(design);
    if (!source.fault.empty()) throw InputError(source.name + ": " + source.fault);
    layouts.push_back(
        in_context(name_of_design(designs, design), [&] { return core::compile(designs.scene_of(design)).layout; }));
    if (design > 0 && &source == &designs.source_of(design - 1)) continue;
    for (const std::string& warning : layouts.back().warnings) log("warning", source.name + ": " + warning);
  }
  return layouts;
}

std::size_t count_elements(const Layout& layout) {
  std::size_t elements = 0;
  for (const Layout::Body& body : layout.bodies) elements += body.triangles.size();
  return elements;
}

/// Colours each frame by values that the run does not change.
void paint_elements(render::RecordedRun& run, const Scene& scene, const FigurePlan& plan) {
  auto next = plan.values.begin();
  for (int b = 0; b < std::ssize(run.layout.bodies); ++b) {
    const std::ptrdiff_t elements = std::ssize(run.layout.bodies[b].triangles);
    std::vector<double> values;
    if (plan.values.empty()) {
      values = core::element_map(scene, b, plan.element_map);
      values.resize(elements, 1);
    } else {
      values.assign(next, next + elements);
      next += elements;
    }
    run.layout.bodies[b].fill.clear();  // Fading would change what the colours mean.
    for (render::FigureFrame& frame : run.frames) frame.values[b] = values;
  }
}

std::vector<render::RecordedRun> record_all(const study::Plan& designs, const FigurePlan& plan, int threads,
                                            std::int64_t total_steps) {
  std::vector<render::RecordedRun> runs(designs.size());
  ProgressBar progress;
  std::mutex showing;
  std::int64_t steps = 0;
  const auto count_step = [&] {
    const std::lock_guard lock(showing);
    progress.update(++steps, total_steps);
  };
  pliant::batch::Threads(threads).for_each(designs.size(), [&](int design) {
    const Scene scene = designs.scene_of(design);
    runs[design] = render::record(scene, plan.settings, count_step);
    if (!plan.values.empty() || !plan.element_map.empty()) paint_elements(runs[design], scene, plan);
  });
  return runs;
}

}  // namespace

Status render_figure(const Options& options) {
  if (options.backend == "cuda")
    throw InputError("a figure is made on the CPU, whose results are the same. Leave out --backend.");
  const std::string extension = out_extension(options, {".png", ".svg", ".pdf", ".gif"});
  const output::File file = output_file("-o", *options.out);
  const study::Plan designs = load_plan(options);
  const FileOptions& files = options.files;
  if (static_cast<std::size_t>(designs.size()) * std::max<std::size_t>(files.times.size(), 1) > render::max_panels) {
    throw InputError("a figure has room for " + count(render::max_panels, "panel") + ". Take fewer designs or times.");
  }
  if (!files.captions.empty() && std::ssize(files.captions) != designs.size()) {
    throw InputError("--caption: give one for each of the " + count(designs.size(), "design") + ".");
  }

  const std::vector<Layout> layouts = check_designs(designs);
  double duration = 0;
  std::int64_t steps = 0;
  for (const Layout& layout : layouts) {
    duration = std::max(duration, layout.steps * layout.dt);
    steps += layout.steps;
  }
  const FigurePlan plan = plan_figure(options, extension, designs, layouts, duration);
  for (const Layout& layout : layouts) {
    if (plan.values.empty() || plan.values.size() == count_elements(layout)) continue;
    throw InputError("--values " + *files.values + ": it has " + count(std::ssize(plan.values), "number") +
                     ", and the scene " + count(static_cast<std::int64_t>(count_elements(layout)), "element") +
                     ". Give one for each, body after body.");
  }

  std::vector<render::RecordedRun> runs = record_all(designs, plan, batch_options(options).threads, steps);
  Status status = Status::done;
  for (int design = 0; design < designs.size(); ++design) {
    render::RecordedRun& run = runs[design];
    run.caption = files.captions.empty() ? caption_of(designs, design) : files.captions[design];
    const std::string name = name_of_design(designs, design) + ": ";
    if (run.unconverged_steps > 0)
      log("warning", name + count(run.unconverged_steps, "step") + " ran out of iterations.");
    if (run.fault.empty()) continue;
    log("error", name + run.fault);
    status = Status::failed_solve;
  }
  const render::Figure figure(runs, plan.style);
  const std::string bytes = encode_figure(figure, extension, plan, files);
  const render::Vec2 size = extension == ".pdf" ? 25.4 / 96 * figure.size() : plan.zoom * figure.size();
  save(file, bytes,
       number(std::round(size.x)) + " by " + number(std::round(size.y)) +
           (extension == ".pdf" ? " mm, " : " pixels, ") +
           (plan.style.animated ? count(std::ssize(plan.settings.times), "frame") + ", " : "") +
           std::to_string((bytes.size() + 999) / 1000) + " kB",
       options);
  return status;
}

}  // namespace pliant::cli
