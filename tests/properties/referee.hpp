#pragma once

// What must hold after every step, checked by brute force and with none of the library's geometry.

#include <string>
#include <vector>

#include "pliant/simulation.hpp"

namespace pliant::test {

class Referee {
 public:
  /// The sizes of the scene's colliders must be plain numbers.
  explicit Referee(const Scene& scene);

  /// The first thing that is wrong with the present state, in words; empty if there is none.
  [[nodiscard]] std::string fault(const Simulation& simulation) const;

  struct Obstacle {
    std::string name;
    std::string shape;
    Eigen::Vector2d normal;
    double radius, rx, ry, corner_radius;
  };

 private:
  std::vector<Obstacle> obstacles_;
  bool keeps_bodies_apart_;  ///< only IPC promises that
  int edge_samples_;         ///< 1 where only nodes are promised to feel a collider
};

}  // namespace pliant::test
