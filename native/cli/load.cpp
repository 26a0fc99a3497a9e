#include "load.hpp"

#include <filesystem>

#include "spelling.hpp"
#include "terminal.hpp"

namespace pliant::cli {
namespace {

namespace fs = std::filesystem;

const Example* find_example(std::string_view name) {
  for (const Example& example : gallery()) {
    if (example.name == name) return &example;
  }
  return nullptr;
}

std::string example_hint(const fs::path& name) {
  std::vector<std::string> names;
  for (const Example& example : gallery()) names.emplace_back(example.name);
  return did_you_mean(name.stem().string(), names) + " \"pliant examples\" lists the examples.";
}

/// A file wins over an example of the same name; a folder does not.
Scene open(const std::string& name) {
  std::error_code ignored;
  const fs::file_type type = fs::status(name, ignored).type();
  const Example* example = find_example(name);
  if (example && (type == fs::file_type::not_found || type == fs::file_type::directory)) {
    return Scene::parse(example->text);
  }
  if (type != fs::file_type::not_found) return Scene::load(name);
  if (fs::exists(name + ".json", ignored)) throw InputError("no such file. Did you mean \"" + name + ".json\"?");
  throw InputError("no such file or example." + example_hint(name));
}

/// An option that replaces a value of the scene.
struct Override {
  std::string option;  ///< as the user gave it
  std::string path;    ///< in the scene
  std::string value;
};

constexpr std::string_view parameter_prefix = "parameters.";

std::string trimmed(const std::string& text) {
  const std::size_t first = text.find_first_not_of(' ');
  return first == std::string::npos ? "" : text.substr(first, text.find_last_not_of(' ') + 1 - first);
}

std::vector<Override> overrides_of(const Options& options) {
  std::vector<Override> overrides;
  for (const std::string& setting : options.parameters) {
    const std::size_t equals = setting.find('=');
    const std::string name = trimmed(setting.substr(0, equals));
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

void apply(const Override& change, Scene& scene) {
  if (change.path.starts_with(parameter_prefix)) {
    scene.set_parameter(change.path.substr(parameter_prefix.size()), change.value);
  } else {
    scene.set(change.path, change.value);
  }
}

Simulation build(const std::string& name, const std::vector<Override>& overrides) {
  std::string culprit = name;
  Scene scene;
  try {
    scene = open(name);
    for (const Override& change : overrides) {
      culprit = change.option;
      apply(change, scene);
    }
  } catch (const InputError& error) {
    throw InputError(culprit + ": " + error.what());
  }
  try {
    return Simulation(scene);
  } catch (const InputError& error) {
    culprit = name;
    for (const Override& change : overrides) {
      if (error.path() == change.path || error.path() == change.path + ".value") culprit = change.option;
    }
    throw InputError(culprit + ": " + error.what());
  }
}

}  // namespace

const Example& example_named(std::string_view name) {
  if (const Example* example = find_example(name)) return *example;
  throw InputError("there is no example \"" + std::string(name) + "\"." + example_hint(name));
}

Simulation load(const Options& options) {
  if (options.backend == "cuda") {
    throw InputError("--backend cuda: this build has no CUDA back end. Use --backend cpu, or leave the option out.");
  }
  Simulation simulation = build(options.scene, overrides_of(options));
  for (const std::string& warning : simulation.layout().warnings) tell("warning", warning);
  return simulation;
}

}  // namespace pliant::cli
