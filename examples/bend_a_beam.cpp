// Builds a tendon-driven finger in code, bends it, and prints where its tip goes.

#include <cstdio>
#include <pliant/pliant.hpp>

int main() {
  using namespace pliant::parts;
  pliant::Scene scene;
  scene.set(Settings{.damping = 50, .duration = "500 ms"});
  scene.add(Material{.name = "silicone", .E = "0.5 MPa", .density = 1100});
  scene.add(Body{.name = "finger", .material = "silicone", .pixels = {.size = {"40 mm", "4 mm"}, .grid = {80, 8}}});
  scene.add(Hold{.name = "clamp", .body = "finger", .nodes = {.side = "left"}});
  const std::vector<Pair> route = {{"-20 mm", "1 mm"}, {"20 mm", "1 mm"}};
  scene.add(Tendon{.name = "cable", .body = "finger", .through = route, .eyelets = 81, .tension = "150 * t"});
  scene.add(Probe{.name = "tip", .type = "displacement", .body = "finger", .nodes = {.side = "right"}});

  pliant::Simulation simulation(scene);
  simulation.run();
  std::printf("The tip rose by %.2f mm.\n", 1000 * simulation.probe("tip").y());
}
