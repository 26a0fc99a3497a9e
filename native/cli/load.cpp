#include "load.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "files/file.hpp"
#include "gallery/gallery.hpp"
#include "model/compile.hpp"
#include "saving.hpp"
#include "tables/numeral.hpp"

namespace pliant::cli {
namespace {

constexpr std::string_view parameter_prefix = "parameters.";

/// An option that replaces a value of the scene.
struct Override {
  std::string option;  ///< as the user gave it
  std::string path;    ///< in the scene
  std::string value;

  [[nodiscard]] bool sets_parameter() const { return path.starts_with(parameter_prefix); }
  [[nodiscard]] std::string parameter() const { return path.substr(parameter_prefix.size()); }
};

std::vector<Override> overrides_of(const Options& options) {
  std::vector<Override> overrides;
  for (const std::string& setting : options.parameters) {
    const std::size_t equals = setting.find('=');
    const std::string name(tables::trim(std::string_view(setting).substr(0, equals)));
    if (equals == std::string::npos || name.empty()) {
      throw InputError("--set " + setting + ": write NAME=VALUE, as in --set P=12kPa.");
    }
    overrides.push_back({"--set " + setting, std::string(parameter_prefix) + name, setting.substr(equals + 1)});
  }
  if (options.dt) overrides.push_back({"--dt " + *options.dt, "dt", *options.dt});
  if (options.duration) overrides.push_back({"--duration " + *options.duration, "duration", *options.duration});
  if (options.solver) overrides.push_back({"--solver " + *options.solver, "solver.method", *options.solver});
  return overrides;
}

/// A bare number is SI, which may not be what was meant for a parameter that is shown in another unit.
void warn_if_bare(const Override& change, const Scene& scene) try {
  const std::optional<tables::Numeral> numeral = tables::split_numeral(change.value);
  if (!numeral || !numeral->unit.empty()) return;
  const auto warning = tables::unit_warning(core::read_quantity(change.value),
                                            study::parameter_named(change.parameter(), study::parameters_of(scene)));
  if (warning) log("warning", change.option + ": " + *warning);
} catch (const InputError&) {  // Setting it, or building the scene, says this better.
}

void apply_all(const std::vector<Override>& overrides, Scene& scene, const std::string& where = "") {
  for (const Override& change : overrides) {
    if (change.sets_parameter() && where.empty()) warn_if_bare(change, scene);
    in_context(where + change.option, [&] {
      change.sets_parameter() ? scene.set_parameter(change.parameter(), change.value)
                              : scene.set(change.path, change.value);
    });
  }
}

/// Rethrows the error prefixed with the option that caused it, if one did.
void blame_option(const InputError& error, const std::vector<Override>& overrides) {
  for (auto change = overrides.rbegin(); change != overrides.rend(); ++change) {
    if (error.path() != change->path && error.path() != change->path + ".value") continue;
    throw InputError(change->option + ": " + error.what());
  }
}

/// A mistake in the scene is kept, so that the other scenes still run. One in an option is thrown.
study::Source load_source(const std::string& name, const std::vector<Override>& overrides, bool is_first) {
  study::Source source{name};
  try {
    source.scene = open_scene(name);
  } catch (const InputError& error) {
    source.fault = error.what();
    return source;
  }
  apply_all(overrides, source.scene, is_first ? "" : name + ": ");
  try {
    source.parameters = study::parameters_of(source.scene);
  } catch (const InputError& error) {
    blame_option(error, overrides);
    source.fault = error.what();
  }
  try {
    if (is_first && !overrides.empty()) const Simulation trial(source.scene);
  } catch (const InputError& error) {
    blame_option(error, overrides);
  }
  return source;
}

std::vector<study::Source> load_sources(const Options& options, const std::vector<Override>& overrides) {
  std::vector<study::Source> sources;
  for (const std::string& word : options.scenes) {
    if (word.ends_with(".csv")) throw InputError(word + ": a table goes after --table, and results after --out.");
    if (std::error_code ignored; word.find('=') != word.npos && !std::filesystem::exists(word, ignored)) {
      throw InputError(word + ": no such file. Put --sweep or --set before each parameter.");
    }
    for (const std::string& name : in_context(word, [&] { return scenes_under(word); })) {
      sources.push_back(load_source(name, overrides, sources.empty()));
    }
  }
  for (const study::Source& source : sources) {
    if (source.fault.empty()) return sources;
  }
  throw InputError(sources[0].name + ": " + sources[0].fault);
}

/// Returns what `build` makes of the scene that the options name.
template <class Build>
auto build_scene(const Options& options, const Build& build) {
  const std::vector<Override> overrides = overrides_of(options);
  Scene scene = in_context(options.scene, [&] { return open_scene(options.scene); });
  check_outputs(options, core::origin_of(scene).all());
  apply_all(overrides, scene);
  try {
    return build(scene);
  } catch (const InputError& error) {
    blame_option(error, overrides);
    throw InputError(options.scene + ": " + error.what());
  }
}

}  // namespace

Loaded load(const Options& options) {
  Loaded loaded = build_scene(options, [](const Scene& scene) { return Loaded{scene, Simulation(scene)}; });
  warn_of(loaded.simulation.layout().warnings);
  return loaded;
}

Checked load_without_solver(const Options& options) {
  Checked checked = build_scene(options, [](const Scene& scene) {
    return Checked{scene, core::compile(scene).layout};
  });
  warn_of(checked.layout.warnings);
  return checked;
}

study::Plan load_plan(const Options& options) {
  const std::vector<Override> overrides = overrides_of(options);
  std::vector<study::Source> sources = load_sources(options, overrides);
  check_outputs(options, files_of(sources));
  const std::vector<tables::Parameter> parameters = study::parameters_of(sources);

  std::vector<study::Sweep> sweeps;
  for (const std::string& text : options.sweeps) {
    sweeps.push_back(read_with_warnings("--sweep " + text,
                                        [&](auto& warnings) { return study::read_sweep(text, parameters, warnings); }));
  }
  tables::Table table;
  if (options.table) {
    std::vector<std::string> set_elsewhere;
    for (const study::Sweep& sweep : sweeps) set_elsewhere.push_back(sweep.name);
    for (const Override& change : overrides) {
      if (change.sets_parameter()) set_elsewhere.push_back(change.parameter());
    }
    table = read_with_warnings(*options.table, [&](auto& warnings) {
      const std::string file = *options.table == "-" ? "/dev/stdin" : *options.table;
      return tables::read_table(core::read_bytes(file, tables::Table::max_bytes), parameters, warnings, set_elsewhere);
    });
  }

  study::Plan plan(std::move(sources), std::move(table), std::move(sweeps));
  for (const Override& change : overrides) {
    for (const std::string& name : plan.varied()) {
      if (change.path != std::string(parameter_prefix) + name) continue;
      throw InputError(change.option + ": a sweep or the table sets \"" + name + "\" too. Keep one of them.");
    }
  }
  return plan;
}

BatchOptions batch_options(const Options& options) {
  constexpr int max_threads = 256;  // the library's limit; --threads is only an upper bound
  BatchOptions chosen{.threads = std::min(options.threads, max_threads), .reconsidered = log_choice};
  if (options.backend == "cpu") chosen.backend = BackendKind::cpu;
  if (options.backend != "cuda") return chosen;
  chosen.backend = BackendKind::cuda;
  try {
    const Batch empty(std::vector<Scene>(), chosen);
  } catch (const InputError& error) {
    throw InputError("--backend cuda: " + std::string(error.what()));
  }
  return chosen;
}

std::string describe(const BackendChoice& choice) {
  return std::string(choice.kind == BackendKind::cuda ? "the GPU (" : "the CPU (") + choice.description +
         "): " + choice.reason + (choice.reason.ends_with('.') ? "" : ".");
}

void log_choice(const BackendChoice& choice) {
  log(choice.is_fallback ? "warning" : "note", "going on with " + describe(choice));
}

std::string name_of(BackendKind kind) { return kind == BackendKind::cuda ? "cuda" : "cpu"; }

}  // namespace pliant::cli
