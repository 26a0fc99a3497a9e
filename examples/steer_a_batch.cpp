// One controller for many designs: find the tension that holds the tip of each of eight beams 3 mm up.
// Run it from the project's root, as build/bin/steer_a_batch.
#include <iostream>
#include <pliant/batch.hpp>

int main() try {
  const pliant::Values moduli = pliant::Values::LinSpaced(8, 0.6e6, 2e6);  // Pa
  std::vector<pliant::Scene> scenes(moduli.size(), pliant::Scene::load("examples/tendon_beam.json"));
  for (int i = 0; i < moduli.size(); ++i) scenes[i].set_parameter("E", moduli[i]);
  pliant::Batch beams(scenes);

  const double target = 0.003;  // m
  const double gain = 1e3;      // N/m of tension in each round, for each metre of error
  pliant::Values tensions = pliant::Values::Zero(beams.size());
  for (int round = 0; round < 100; ++round) {
    tensions.array() += gain * (target - beams.probe("tip").col(1).array());
    beams.command("cable", "tension", tensions);
    beams.step(10);
  }

  const pliant::Rows tips = beams.probe("tip");
  for (int i = 0; i < beams.size(); ++i) {
    std::cout << "E = " << moduli[i] / 1e6 << " MPa: " << tensions[i] << " N/m holds the tip at " << tips(i, 1) * 1000
              << " mm\n";
  }
} catch (const pliant::Error& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
