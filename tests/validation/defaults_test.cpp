// Random fingers, beams and sheets, drawn as a user would and with no numerical setting, against converged answers.

#include <algorithm>
#include <cmath>

#include "properties/random.hpp"
#include "validation/meshes.hpp"

namespace pliant::validation {
namespace {

using test::Random;

/// A rectangle, by its lower left corner and its size.
struct Cut {
  double x, y, width, height;

  [[nodiscard]] bool contains(double px, double py) const {
    return px > x && px < x + width && py > y && py < y + height;
  }
};

/// A bar with notches in its top and holes in it. Lengths are in millimetres.
struct Part {
  enum Job { finger, beam, sheet };

  Job job;
  double length = 0;
  double height = 0;
  std::vector<Cut> notches{};
  std::vector<Cut> holes{};
  double layer = 0;  ///< the thickness of a stiffer one at the bottom
  bool has_round_holes = false;
};

/// Pixels are 1 mm wide. Fine ones give every wall, slit and ligament two pixels or more.
enum class Medium { shape, fine_pixels, any_pixels };

Part random_part(Random& random, Part::Job job, Medium medium) {
  const bool on_pixels = medium != Medium::shape;
  const int least = medium == Medium::fine_pixels ? 2 : 1;
  const auto span = [&](int low, int high) { return on_pixels ? random.whole(low, high) : random.between(low, high); };
  Part part{job};
  if (job == Part::finger) {
    const double wall = span(least, 3);
    const double base = span(2, 4);
    const Cut chamber{0, base, span(2, 5), span(6, 12)};
    const double slit = span(least, 2);
    const double root = base + span(0, 2);
    part.height = base + chamber.height + span(2, 3);
    part.length = span(2, 4);
    for (int count = random.whole(2, 4); count > 0; --count) {
      part.notches.push_back({part.length, root, slit, part.height - root});
      part.holes.push_back({part.length + slit + wall, base, chamber.width, chamber.height});
      part.length += slit + 2 * wall + chamber.width;
    }
    part.layer = random.chance(0.5) ? 0 : on_pixels ? 1 : 0.1;
  } else if (job == Part::beam) {
    part.height = span(1, 8);
    part.length = span(30, 60);
    const Cut notch{0, span(least, 4), span(least, 5), 0};
    const double pitch = notch.width + span(3, 10);
    for (double x = span(3, 8); notch.y + 1 <= part.height && x + notch.width + 2 < part.length; x += pitch)
      part.notches.push_back({x, notch.y, notch.width, part.height - notch.y});
  } else {
    const double wall = span(2, 4);
    const double hole = span(3, 8);
    const int columns = random.whole(1, 3);
    const int rows = random.whole(1, 2);
    part.length = columns * (wall + hole) + wall + 4;
    part.height = rows * (wall + hole) + wall;
    for (int k = 0; k < columns * rows; ++k) {
      const int row = k / columns;
      part.holes.push_back({2 + wall + k % columns * (wall + hole), wall + row * (wall + hole), hole, hole});
    }
    part.has_round_holes = random.chance(0.5);
  }
  return part;
}

std::string as_pixels(const Part& part) {
  const auto is_solid = [&](int column, int row) {
    const auto is_in = [x = column + 0.5, y = row + 0.5, &part](const Cut& cut) {
      const double radius = cut.width / 2;
      return part.has_round_holes ? std::hypot(x - cut.x - radius, y - cut.y - radius) < radius : cut.contains(x, y);
    };
    return std::none_of(part.notches.begin(), part.notches.end(), is_in) &&
           std::none_of(part.holes.begin(), part.holes.end(), is_in);
  };
  const Vector size(part.length * mm, part.height * mm);
  return fill_in(
      R"("pixels": {"rows": $, "size": $, "center": $})",
      {rows_where(static_cast<int>(part.length), static_cast<int>(part.height), is_solid), size, Vector(size / 2)});
}

std::string as_shape(const Part& part) {
  std::string outline;
  const auto corner = [&](double x, double y) { outline += Json(Vector(x * mm, y * mm)).text + ", "; };
  corner(0, part.height);
  for (const Cut& notch : part.notches) {
    corner(notch.x, part.height);
    corner(notch.x, notch.y);
    corner(notch.x + notch.width, notch.y);
    corner(notch.x + notch.width, part.height);
  }
  corner(part.length, part.height);
  corner(part.length, 0);
  corner(0, 0);
  std::string holes;
  for (const Cut& hole : part.holes) {
    const Vector size(hole.width * mm, hole.height * mm);
    holes += fill_in(R"({"center": $, "type": $}, )",
                     {Vector(Vector(hole.x, hole.y) * mm + size / 2),
                      part.has_round_holes ? fill_in(R"("disc", "radius": $)", {size.x() / 2})
                                           : fill_in(R"("rectangle", "size": $)", {size})});
  }
  return fill_in(R"("shape": {"type": "polygon", "vertices": [$], "holes": [$]})", {outline, holes});
}

/// A finger curls under pressure, a beam bends under an end load, and a sheet is stretched or sheared.
Scene random_scene(int seed, Medium medium) {
  const bool on_pixels = medium != Medium::shape;
  Random random(seed);
  const Part part = random_part(random, static_cast<Part::Job>(seed % 3), medium);
  const auto [material, modulus] = random.one_of(
      {std::pair{R"({"preset": "dragon_skin_30"})", 6e5}, std::pair{R"({"preset": "ecoflex_00_30"})", 6e4},
       std::pair{R"({"E": 1e6, "nu": 0.45})", 1e6}, std::pair{R"({"E": 2e9, "nu": 0.3})", 2e9}});
  std::string load = fill_in(R"("type": "pressure", "pressure": $)", {1e-3 * modulus});
  std::string probe = R"("type": "displacement", "body": "b", "nodes": {"side": "right"})";
  if (part.job == Part::beam) {
    const double thinnest = part.notches.empty() ? part.height : part.notches[0].y;
    const double force = 0.05 * modulus * mm * std::pow(thinnest, 3) / std::pow(part.length, 2);
    load = fill_in(R"("type": "force", "nodes": {"side": "right"}, "force": [0, $])", {force});
  } else if (part.job == Part::sheet) {
    const Vector move = 0.05 * part.length * mm * (random.chance(0.7) ? Vector(1, 0) : Vector(0, 1));
    load = fill_in(R"("type": "hold", "nodes": {"side": "right"}, "translation": $)", {move});
    probe = R"("type": "reaction", "actuator": "load")";
  }
  const std::string layer =
      fill_in(R"({"elements": {"box": [[-1, -1], [1, $]]}, "material": "own"})", {part.layer * mm});
  Scene scene = scene_of(R"("integrator": "static", "dt": 1, "plane": "$",
    "bodies": [{"name": "b", "material": "drawn", "regions": [$], $}],
    "actuators": [{"name": "clamp", "type": "hold", "body": "b", "nodes": {"side": "left"}},
                  {"name": "load", "body": "b", $}],
    "probes": [{"name": "result", $}])",
                         {part.job == Part::sheet && random.chance(0.5) ? "stress" : "strain",
                          part.layer > 0 ? layer : "", on_pixels ? as_pixels(part) : as_shape(part), load, probe},
                         fill_in(R"({"E": $, "nu": 0.3})", {(on_pixels ? 10 : 1000) * modulus}));
  scene.set_json("materials.drawn", material);
  return scene;
}

/// In percent. The reference is Richardson's extrapolation from two meshes of six-node triangles, at the rate that a
/// re-entrant right angle leaves them.
double default_error(int seed, Medium medium) {
  const bool on_pixels = medium != Medium::shape;
  Scene scene = random_scene(seed, medium);
  const Vector by_default = vector(run(scene), "result");
  if (on_pixels) scene.set("bodies[0].order", 2);
  const Vector coarse = on_pixels ? vector(run(scene), "result") : by_default;
  scene.set(on_pixels ? "bodies[0].pixels.refine" : "bodies[0].shape.refine", 2);
  const Vector fine = vector(run(scene), "result");
  const Vector converged = fine + (fine - coarse) / (std::pow(2, 1.09) - 1);
  return 100 * (by_default - converged).norm() / converged.norm();
}

/// Records the spread, and returns the error that nineteen in twenty stay within.
double usual_error(const std::string& name, Medium medium) {
  std::vector<double> errors(60);
  for (int seed = 0; seed < std::ssize(errors); ++seed) errors[seed] = default_error(seed, medium);
  std::sort(errors.begin(), errors.end());
  record(name + "_median", errors[errors.size() / 2], 1);
  record(name + "_worst", errors.back(), 1);
  return record(name + "_most", errors[19 * errors.size() / 20 - 1], 1);
}

TEST(Defaults, DoNotDependOnWhatAMaterialIsCalled) {
  const auto deflection = [](const char* lower) {
    Scene scene = static_scene(R"(
      "bodies": [{"name": "b", "material": "silicone", "regions": [{"elements": {"paint": "L"}, "material": "$"}],
                  "pixels": {"rows": ["########", "##....##", "LLLLLLLL"], "size": [0.008, 0.003]}}],
      "actuators": [{"name": "clamp", "type": "hold", "body": "b", "nodes": {"side": "left"}},
                    {"name": "load", "type": "force", "body": "b", "nodes": {"side": "right"}, "force": [0, 1]}],
      "probes": [{"name": "tip", "type": "displacement", "body": "b", "nodes": {"side": "right"}}])",
                               {lower});
    scene.set("materials.own.density", density);
    return vector(run(scene), "tip");
  };
  EXPECT_TRUE(is_close(deflection("own"), deflection("silicone"), 1e-6));
}

TEST(Defaults, AFingerOfSoftSiliconeTakesALongLoadStep) {
  std::string holes;
  for (int k = -2; k <= 2; ++k)
    holes += fill_in(R"({"type": "rectangle", "size": [0.004, 0.005], "center": [$, 0.0005]},)", {5 * k * mm});
  Scene scene = scene_of(R"("integrator": "static", "dt": 0.5,
    "bodies": [{"name": "b", "material": "own", "shape": {"type": "rectangle", "size": [0.03, 0.008], "holes": [$]},
                "regions": [{"elements": {"box": [[-1, -1], [1, -0.0039]]}, "material": "silicone"}]}],
    "actuators": [{"name": "clamp", "type": "hold", "body": "b", "nodes": {"side": "left"}},
                  {"name": "air", "type": "pressure", "body": "b", "pressure": "4 kPa * t"}],
    "probes": [{"name": "tip", "type": "displacement", "body": "b", "nodes": {"side": "right"}}])",
                         {holes}, R"({"preset": "ecoflex_00_30"})");
  scene.set("materials.silicone.E", 1e8);
  const Simulation bold = run(scene);
  EXPECT_LT(bold.statistics().iterations, 200);
  scene.set("dt", 0.1);
  EXPECT_TRUE(is_close(vector(bold, "tip"), vector(run(scene), "tip"), 1e-3));
}

// Its elements at the clamps are a fiftieth as long as the move.
TEST(Defaults, AHoldThatJumpsGivesWhatARampGives) {
  const auto force = [](double dt, const char* travel) {
    return vector(run(scene_of(R"("integrator": "static", "dt": $,
      "bodies": [{"name": "b", "material": "own", "shape": {"type": "rectangle", "size": [0.02, 0.01], "refine": 3}}],
      "actuators": [{"name": "clamp", "type": "hold", "body": "b", "nodes": {"side": "left"}},
                    {"name": "pull", "type": "hold", "body": "b", "nodes": {"side": "right"}, "translation": ["$", 0]}],
      "probes": [{"name": "force", "type": "reaction", "actuator": "pull"}])",
                               {dt, travel}, R"({"preset": "dragon_skin_30"})")),
                  "force");
  };
  EXPECT_TRUE(is_close(force(1, "10 mm"), force(0.05, "10 mm * t"), 1e-3));
}

TEST(Defaults, AreRightOnRandomShapes) { EXPECT_LT(usual_error("random_shapes", Medium::shape), 3); }
TEST(Defaults, AreRightOnRandomPixels) { EXPECT_LT(usual_error("random_pixels", Medium::fine_pixels), 3); }
TEST(Defaults, AreNearlyRightWithDetailsOfOnePixel) { EXPECT_LT(usual_error("random_details", Medium::any_pixels), 5); }

}  // namespace
}  // namespace pliant::validation
