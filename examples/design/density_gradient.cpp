// Checks the gradient by each element's fill against central differences. A block of uneven fill is dragged down and
// across a disc, with friction, and the objective is the force on the disc.
//
//     density_gradient PICTURE.svg [COLUMNS]

#include <algorithm>
#include <cmath>
#include <fstream>
#include <iostream>
#include <pliant/pliant.hpp>
#include <pliant/scores.hpp>
#include <string>
#include <vector>

using namespace pliant::parts;

pliant::Scene block(int columns, const std::vector<double>& fill) {
  pliant::Scene scene;
  scene.set(Settings{.dt = "10 ms", .duration = "100 ms", .solver = {.tolerance = 1e-9}, .integrator = "static"});
  scene.add(Body{.name = "block",
                 .pixels = {.size = {"16 mm", "8 mm"}, .center = {0, "4.2 mm"}, .grid = {columns, columns / 2}},
                 .fill = {.elements = fill}});
  scene.add(Collider{.name = "disc", .shape = "disc", .center = {0, "-6 mm"}, .radius = "6 mm", .mu = 0.6});
  scene.add(
      Hold{.name = "press", .body = "block", .nodes = {.side = "top"}, .translation = {"0.01 * t", "-0.015 * t"}});
  scene.add(Probe{.name = "push", .type = "collider_force"});
  return scene;
}

/// Side by side: blue where more material lowers the objective, and red where it raises it.
void draw(const char* file, const pliant::Layout::Body& body, const pliant::Values& adjoint,
          const pliant::Values& differences) {
  std::ofstream svg(file);
  svg << R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 700 200" font-family="sans-serif" font-size="14">)"
      << R"(<path d="M0 0h700v200H0" fill="#fff"/>)";
  const double largest = differences.cwiseAbs().maxCoeff();
  for (const int side : {0, 1}) {
    const int centre = 180 + 340 * side;
    svg << "<text x=\"" << centre << R"(" y="190" text-anchor="middle">)"
        << (side == 0 ? "adjoint" : "central differences") << "</text>\n";
    for (int t = 0; t < adjoint.size(); ++t) {
      const double share = (side == 0 ? adjoint : differences)[t] / largest;
      svg << "<path d=\"M";
      for (const int node : body.triangles[t]) {
        svg << ' ' << centre + 2e4 * body.nodes[node][0] << ' ' << 174 - 2e4 * body.nodes[node][1];
      }
      svg << "\" fill=\"" << (share > 0 ? "#b40426" : "#3b4cc0") << "\" opacity=\""
          << std::round(100 * std::sqrt(std::abs(share))) / 100 << "\"/>\n";
    }
  }
  if (!(svg << "</svg>\n").flush()) throw std::runtime_error(std::string(file) + " could not be written.");
}

int main(int argc, char** argv) try {
  if (argc < 2 || argc > 3) throw std::invalid_argument("usage: density_gradient PICTURE.svg [COLUMNS]");
  const int columns = std::max(2, argc > 2 ? std::stoi(argv[2]) : 24);
  const int elements = 2 * columns * (columns / 2);
  const char* objective = "push.x - 0.3 * push.y";
  std::vector<double> fill(elements);
  for (int t = 0; t < elements; ++t) fill[t] = 0.4 + 0.05 * (t * 7 % 11);

  pliant::Rollout rollout(block(columns, fill));
  rollout.run();
  const pliant::Values adjoint = rollout.gradient(objective).fill.at("block");

  constexpr double step = 2e-3;
  const auto shifted = [&](int run) {
    std::vector<double> other = fill;
    other[run / 2] += run % 2 == 0 ? step : -step;
    return block(columns, other);
  };
  pliant::Values differences = pliant::Values::Zero(elements);
  pliant::score_batch(2 * elements, shifted, objective, {.finished = [&](const pliant::Score& score) {
                        if (score.status != pliant::Status::ok) throw std::runtime_error(score.message);
                        differences[score.index / 2] +=
                            (score.index % 2 == 0 ? score.value : -score.value) / (2 * step);
                      }});

  draw(argv[1], rollout.simulation().layout().bodies[0], adjoint, differences);
  std::cout.precision(10);
  std::cout << "cosine: " << adjoint.normalized().dot(differences.normalized()) << '\n';
  std::cout.precision(2);
  std::cout << "relative error: " << (adjoint - differences).norm() / differences.norm() << '\n';
} catch (const std::exception& error) {
  std::cerr << "error: " << error.what() << '\n';
  return 1;
}
