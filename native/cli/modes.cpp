#include "pliant/modes.hpp"

#include <iostream>

#include "figure_options.hpp"
#include "load.hpp"
#include "modes/count.hpp"
#include "progress.hpp"
#include "quantity.hpp"
#include "render/mode_figure.hpp"
#include "saving.hpp"

namespace pliant::cli {
namespace {

constexpr int frames_in_a_swing = 24;

void run_with_progress(Simulation& simulation) {
  const int steps = simulation.layout().steps;
  ProgressBar progress;
  for (int done = 0; done < steps; ++done) {
    progress.update(done, steps);
    simulation.step();
  }
}

Json json_of(const std::map<std::string, Points>& bodies) {
  Json object = Json::object();
  for (const auto& [name, rows] : bodies) {
    Json& list = object[name] = Json::array();
    for (int i = 0; i < rows.rows(); ++i) list.push_back({rows(i, 0), rows(i, 1)});
  }
  return object;
}

Json json_of(const Modes& found, bool with_shapes) {
  Json list = Json::array();
  for (const Mode& mode : found.modes) {
    Json entry = found.buckling
                     ? Json{{"load_factor", mode.load_factor}}
                     : Json{{"frequency", mode.frequency}, {"rigid", mode.rigid}, {"growth_rate", mode.growth_rate}};
    if (with_shapes) entry["shape"] = json_of(mode.shape);
    list.push_back(std::move(entry));
  }
  Json object = {{"modes", std::move(list)}, {"warnings", found.warnings}};
  if (with_shapes) object["positions"] = json_of(found.positions);
  return object;
}

void print_modes(const Modes& found, const Simulation& simulation, const std::string& scene) {
  print_title(simulation.layout(), scene);
  std::cout << (found.buckling ? "buckling under its loads" : "vibrating about its state")
            << " at t = " << quantity({simulation.time()}, "s") << '\n';
  Table rows{{"mode", found.buckling ? "load factor" : "frequency"}};
  for (const Mode& mode : found.modes) {
    std::string value = found.buckling ? number(mode.load_factor) : number(mode.frequency) + " Hz";
    if (mode.rigid) value += ", rigid";
    if (mode.growth_rate > 0) value += ", unstable: it grows e-fold in " + quantity({1 / mode.growth_rate}, "s", 3);
    rows.push_back({std::to_string(rows.size()), value});
  }
  if (!found.modes.empty()) print(rows);
}

FigurePlan plan_swings(const Options& options, const std::string& extension, const Layout& layout) {
  const FileOptions& files = options.files;
  FigurePlan plan{.style = {.columns = files.columns,
                            .title = files.title.value_or(layout.title),
                            .look = {{files.dark}, files.mesh},
                            .animated = extension == ".gif"}};
  plan.settings.times.resize(plan.style.animated ? frames_in_a_swing : 1);
  choose_size(files, extension, plan);
  return plan;
}

}  // namespace

Status modes(const Options& options) {
  if (options.backend == "cuda") throw InputError("--backend: modes are computed on the CPU. Leave it out.");
  const std::string extension = options.out ? out_extension(options, {".png", ".svg", ".pdf", ".gif"}) : "";
  std::optional<output::File> file;
  if (options.out) file = output_file("-o", *options.out);
  Simulation simulation = load(options).simulation;
  const FigurePlan plan = plan_swings(options, extension, simulation.layout());
  in_context(options.scene, [&] { core::checked_mode_count(simulation, options.modes.count); });
  simulation.set_threads(options.threads);
  catch_one_interrupt();
  run_with_progress(simulation);

  const Modes found = in_context(options.scene, [&] {
    return (options.modes.buckling ? buckling_modes : vibration_modes)(simulation, options.modes.count);
  });
  Json object = json_of(found, options.modes.shapes);
  const bool draws = file && !found.modes.empty();
  if (draws) {
    const std::vector<render::RecordedRun> swings =
        render::swings_of(simulation, found, core::count_of(plan.settings.times));
    const render::Figure figure(swings, render::style_for_swings(plan.style, swings));
    file->write(encode_figure(figure, extension, plan, {.frames = frames_in_a_swing}));
    object["file"] = *options.out;
  }
  options.json ? print_json(object) : print_modes(found, simulation, options.scene);
  warn_of(found.warnings);
  if (draws && !options.json) std::cerr << "Wrote " << printable(*options.out) << ".\n";
  if (file && !draws) log("warning", "there is no mode to draw, so " + *options.out + " is not written.");
  return Status::done;
}

}  // namespace pliant::cli
