#pragma once

// What the validation tests share: writing scenes, running them, and recording the figures of docs/validation.md.

#include <gtest/gtest.h>

#include <Eigen/Core>
#include <array>
#include <functional>
#include <numbers>
#include <string>
#include <vector>

#include "pliant/pliant.hpp"

namespace pliant::validation {

using Vector = Eigen::Vector2d;
using Matrix = Eigen::Matrix2d;

inline constexpr double pi = std::numbers::pi;
inline constexpr double degree = pi / 180;
inline constexpr double mm = 1e-3;
inline constexpr double g = 9.81;

// The material "silicone", which every scene here has.
inline constexpr double young = 1e6;
inline constexpr double poisson = 0.4;
inline constexpr double density = 1100;

// The pixel of a `block`, and the scales of Diff_2D_FEM's contact that follow from it.
inline constexpr double pixel = 0.5 * mm;
inline constexpr double dhat = pixel / 8;
inline constexpr double collider_kappa = 0.004 * young * pixel / dhat;
inline constexpr double body_kappa = 0.1 * young * pixel / dhat;
inline constexpr double epsv = 1e-3;

/// The solver's default: the error that a step may keep, as a fraction of its motion.
inline constexpr double default_tolerance = 1e-4;
/// What rounding alone may leave of a figure that is exact.
inline constexpr double rounding = 1e-12;

/// A piece of JSON. Numbers keep every bit.
struct Json {
  Json(std::string json) : text(std::move(json)) {}
  Json(const char* json) : text(json) {}
  Json(double number);
  Json(int number) : text(std::to_string(number)) {}
  Json(const Vector& vector);
  std::string text;
};

/// Replaces each `$` by the next value.
std::string fill_in(std::string_view text, const std::vector<Json>& values);
/// A scene with these top-level keys, and a second material that is named "own".
Scene scene_of(std::string_view keys, const std::vector<Json>& values = {}, const std::string& own = "{}");
/// The same, with Diff_2D_FEM's integrator and its law of contact.
Scene classic_scene(std::string_view keys, const std::vector<Json>& values = {}, const std::string& own = "{}");
/// The same, with long steps that carry no velocity over, so that it ends at rest.
Scene static_scene(std::string_view keys, const std::vector<Json>& values = {});
Scene example(const std::string& name);
/// As Diff_2D_FEM has it: on its model, and with the JSON Patch in tests/expected_scenes.json.
Scene diff2dfem_example(const std::string& name);
/// With Diff_2D_FEM's integrator, law of contact and elements: linear triangles, two to a pixel.
Scene on_linear_triangles(Scene scene, const std::string& diagonals = "rising");

/// A body of columns × rows pixels of silicone.
std::string block(const std::string& name, const std::string& kind, int columns, int rows, const Vector& center);
inline double block_mass(int columns, int rows) { return density * columns * rows * pixel * pixel; }
/// The "rows" of a drawing. Its pixels are counted from the bottom left.
std::string rows_where(int columns, int rows, const std::function<bool(int, int)>& is_solid);

/// Take steps, and fail the test if any of them does not converge.
void advance(Simulation& simulation, int steps = 1);
Simulation run(const Scene& scene);

inline double number(const Simulation& simulation, std::string_view probe) { return simulation.probe(probe)[0]; }
inline Vector vector(const Simulation& simulation, std::string_view probe) { return simulation.probe(probe); }
Points rest_positions(const Simulation& simulation, std::string_view body);
/// The furthest that a body's node is from the place that `motion` gives to its rest position.
double distance_from(const Simulation& simulation, std::string_view body,
                     const std::function<Vector(const Vector&)>& motion);
/// The worst error in any element of FᵀF, as a measure of shape that ignores where the body is and how it is turned.
double shape_error(const Simulation& simulation, std::string_view body, const Matrix& deformation);

/// For EXPECT_TRUE: whether a vector is within a fraction of the expected one's length.
testing::AssertionResult is_close(const Vector& actual, const Vector& expected, double fraction);

inline double percent_off(double actual, double expected) { return 100 * (actual / expected - 1); }

/// Records a figure under its name in docs/validation.md, and returns it.
double record(const std::string& name, double value, int decimals);
/// Records the size of an error to one digit, and returns that size.
double record_error(const std::string& name, double error);

}  // namespace pliant::validation
