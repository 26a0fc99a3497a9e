#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <string>

#include "pliant/gradient.hpp"

namespace pliant::testing {

using Json = nlohmann::ordered_json;

inline Json read_scene(const std::string& path) {
  return Json::parse(Scene::load(PLIANT_SOURCE_DIR "/" + path + ".json").to_json());
}
inline Json fixture(const std::string& name) { return read_scene("tests/gradients/scenes/" + name); }
inline Scene scene_of(const Json& json) { return Scene::parse(json.dump()); }

inline Json tight(Json scene) {
  scene["solver"]["tolerance"] = 1e-11;
  return scene;
}

inline Gradient gradient_of(const Json& scene, const std::string& objective) {
  Rollout rollout(scene_of(scene));
  rollout.run();
  return rollout.gradient(objective);
}

inline double value_of(const Json& scene, const std::string& objective) {
  Simulation simulation(scene_of(scene));
  Objective score(simulation, objective);
  for (int step = 0; step < simulation.layout().steps; ++step) {
    simulation.step();
    score.observe(simulation);
  }
  return score.value(simulation);
}

template <class Failure, class Work>
std::string message_of(const Work& work) {
  try {
    work();
  } catch (const Failure& failure) {
    return failure.what();
  }
  return "nothing was thrown";
}

}  // namespace pliant::testing
