#pragma once

#include <string>
#include <vector>

#include "pliant/scene.hpp"

namespace pliant::cuda {

struct NamedScene {
  std::string name;
  Scene scene;
};

/// Scenes of a few elements and a few steps that between them use every feature of the format, and every request that
/// a step can make of the host.
std::vector<NamedScene> feature_scenes();
/// One of those.
Scene feature(const std::string& name);

}  // namespace pliant::cuda
