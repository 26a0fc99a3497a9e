#pragma once

#include <string>
#include <vector>

#include "model/model.hpp"
#include "pliant/layout.hpp"
#include "pliant/scene.hpp"
#include "scene/expression.hpp"

namespace pliant::core {

/// Where the things that a user names are in the Model. Its lists are in the Layout's order.
struct Directory {
  struct Command {
    int channel = 0;
    int size = 1;  ///< 2 for a vector
  };
  struct Actuator {
    std::vector<Command> commands;  ///< one for each of Layout::Actuator::commands, in channels of its own
    int drive = -1;                 ///< of a hold, whose points are Layout::Actuator::nodes in order
    int number = -1;                ///< of any other, in Model::actuators
    int forces = -1;  ///< if it takes a force for each of those nodes, the first's entry in Commands::forces
  };
  /// Why a step has no answer. The message has the time between the two.
  struct Failure {
    std::string what;
    std::string cure;
  };

  std::vector<Actuator> actuators;
  std::vector<int> collider_drives;
  Names names;                            ///< the channels that expressions can read
  std::vector<std::string> signal_paths;  ///< per signal, such as "actuators[1].pressure"
  std::vector<int> signal_channels;       ///< the first of each of Layout::signals
  std::vector<Failure> failures;
  std::vector<Edge> joins;                          ///< a node of each of two bodies that an actuator joins
  std::vector<std::string_view> why_no_derivative;  ///< per probe; empty if it has one

  /// The hold that has this drive; -1 if it is not a hold's.
  int actuator_of_drive(int drive) const {
    for (std::size_t a = 0; a < actuators.size(); ++a) {
      if (actuators[a].drive == drive) return static_cast<int>(a);
    }
    return -1;
  }
};

struct CompiledScene {
  Model model;
  Layout layout;
  Directory directory;
};

/// Checks a scene and resolves it. Throws InputError.
CompiledScene compile(const Scene& scene);

/// Throws InputError, naming both sides and the place, if with the points at these positions bodies overlap or touch
/// (unless contact between bodies is off), a body crosses itself, a body is in a collider or a collider in a body.
void check_apart(const CompiledScene& scene, const Array<Vec2>& positions);

}  // namespace pliant::core
