// Feedback control through the library: find the tendon tension that holds a beam's tip 5 mm up.
// Run it from the project's root, as build/bin/feedback.
#include <iostream>
#include <pliant/pliant.hpp>

int main() try {
  pliant::Simulation beam(pliant::Scene::load("examples/tendon_beam.json"));
  const double target = 0.005;  // m
  const double gain = 1e5;      // N/m of tension each second, for each metre of error
  double tension = 0;
  while (beam.time() < 1.0) {
    tension += gain * (target - beam.probe("tip").y()) * beam.layout().dt;
    beam.command("cable", "tension", tension);
    beam.step();
  }
  std::cout << tension << " N/m holds the tip at " << beam.probe("tip").y() * 1000 << " mm\n";
} catch (const pliant::Error& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
