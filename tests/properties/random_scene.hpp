#pragma once

#include "pliant/scene.hpp"

namespace pliant::test {

enum class Temper {
  gentle,  ///< loads and speeds that a robot meets; nothing is driven hard against anything that cannot give way
  harsh,   ///< up to 20 pixels a step, loads near the modulus, crushing, and at times too few iterations
};

/// A few small bodies of every kind, thrown at each other among colliders, with actuators and probes.
/// `scale` multiplies its lengths, times and forces, and divides its gravity and damping.
Scene random_scene(int seed, Temper temper, double scale = 1);

/// Such bodies thrown at each other in empty space, with no damping.
Scene random_collision(int seed);

/// How many seeds a test tries: `usual`, or the environment variable PLIANT_SEEDS.
int seed_count(int usual);

}  // namespace pliant::test
