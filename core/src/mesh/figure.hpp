#pragma once

// A plane figure bounded by circles and polygons, and what makes one fit to mesh.

#include <optional>
#include <string>
#include <vector>

#include "math/real.hpp"

namespace pliant::core {

/// One boundary loop: a circle or a polygon.
struct DomainLoop {
  std::vector<RealVec2> points;  ///< the centre, or the corners
  Real radius;

  [[nodiscard]] int size() const { return count_of(points); }
  [[nodiscard]] bool is_circle() const { return size() == 1; }
  /// The index wraps round.
  [[nodiscard]] Vec2 point(int index) const { return plain(points[index % size()]); }
  /// Negative for a polygon that runs clockwise.
  [[nodiscard]] double area() const;
};

/// The outline, and then its holes.
using Figure = std::vector<DomainLoop>;

/// The largest distance of a rim from either axis.
double reach_of(const Figure& figure);

bool is_in_material(const Figure& figure, const Vec2& point);
/// Turns each polygon so that the material is on its left.
void orient(Figure& figure);

/// Rounded down to 1 mm times a power of two, so that it stays the same while a figure changes a little.
double steady_length(double most);
/// A length as a whole number of quanta. Round lengths are far from where this jumps.
double in_quanta(Real length, double quantum);
Figure rounded_copy(Figure figure, double quantum, const Vec2& origin = {});

struct FigureFlaw {
  int rim = 0;
  Vec2 point;
  std::string what;  ///< to be followed by the point
  std::string cure;
};

struct FigureSurvey {
  /// Per rim: the least of its radius, its sides, and its distances from itself and from the others.
  std::vector<double> clearances;
  std::optional<FigureFlaw> flaw;
};

/// The smallest detail or element that can be meshed, as a share of the figure's reach.
inline constexpr double finest_share = 1e-5;

FigureSurvey check_figure(const Figure& figure);

}  // namespace pliant::core
