#include "mesh/figure.hpp"

#include <algorithm>

#include "math/interruption.hpp"
#include "mesh/describe.hpp"
#include "mesh/mesh.hpp"

namespace pliant::core {
namespace {

/// How near two parts of a figure come, and where.
struct Approach {
  double gap = infinity;
  Vec2 point;

  void take(const Approach& other) {
    if (other.gap < gap) *this = other;
  }
};

Vec2 closest_on_side(const DomainLoop& polygon, int side, const Vec2& point) {
  return closest_between(polygon.point(side), polygon.point(side + 1), point);
}

/// The closest approach of a circle to another circle, or to one side of a polygon.
Approach approach_of_circle(const DomainLoop& circle, const DomainLoop& other, int side) {
  const Vec2 centre = circle.point(0);
  const double radius = plain(circle.radius);
  const Vec2 foot = (other.is_circle() ? other.point(0) : closest_on_side(other, side, centre)) - centre;
  const Vec2 start = other.point(side) - centre;
  const Vec2 end = other.point(side + 1) - centre;
  const Vec2 tip = norm(start) > norm(end) ? start : end;
  const double outside = abs(norm(foot) - plain(other.radius)) - radius;
  const double inside = radius - norm(tip) - plain(other.radius);
  const Vec2 way = outside >= inside ? foot : tip;
  const double sense = outside >= inside && norm(foot) < plain(other.radius) ? -1 : 1;
  return {max(0.0, max(outside, inside)),
          centre + (norm(way) > 0 ? sense * radius / norm(way) * way : Vec2{radius, 0})};
}

/// Of a polygon's corner, and of the side that starts there, to a side that does not end there.
Approach approach_of_corner(const DomainLoop& polygon, int corner, const DomainLoop& other, int side) {
  const Vec2 a = polygon.point(corner);
  const Vec2 b = polygon.point(corner + 1);
  const Vec2 c = other.point(side);
  const Vec2 d = other.point(side + 1);
  const double before = cross(d - c, a - c);
  const double after = cross(d - c, b - c);
  // Sides on one line seem to cross by rounding alone.
  const double noise = 1e-12 * norm(b - a) * norm(d - c);
  if (before * after < 0 && abs(before - after) > noise && cross(b - a, c - a) * cross(b - a, d - a) < 0) {
    return {0, a + before / (before - after) * (b - a)};
  }
  return {norm(closest_on_side(other, side, a) - a), a};
}

/// For two polygons, it takes both orders to find the nearest approach.
Approach approach_of(const DomainLoop& rim, const DomainLoop& other) {
  const bool is_same = &rim == &other;
  if (is_same && rim.is_circle()) return {plain(rim.radius), rim.point(0)};
  Approach nearest;
  for (int i = 0; i < rim.size(); ++i) {
    heed_interruption();
    for (int j = 0; j < other.size(); ++j) {
      if (is_same && (i == j || i == (j + 1) % rim.size())) continue;
      nearest.take(rim.is_circle()     ? approach_of_circle(rim, other, j)
                   : other.is_circle() ? approach_of_circle(other, rim, i)
                                       : approach_of_corner(rim, i, other, j));
    }
  }
  return nearest;
}

Vec2 point_on(const DomainLoop& rim) { return rim.point(0) + Vec2{plain(rim.radius), 0}; }

bool surrounds(const DomainLoop& rim, const Vec2& point) {
  if (rim.is_circle()) return norm(point - rim.point(0)) < plain(rim.radius);
  bool inside = false;
  for (int i = 0; i < rim.size(); ++i) {
    const Vec2 a = rim.point(i) - point;
    const Vec2 b = rim.point(i + 1) - point;
    if ((a.y > 0) != (b.y > 0) && (cross(a, b) > 0) == (b.y > 0)) inside = !inside;
  }
  return inside;
}

std::string hole_name(int rim) { return rim == 0 ? "the outline" : "hole " + std::to_string(rim - 1); }

FigureFlaw flaw_of(const Approach& approach, int rim, int other, double finest) {
  const std::string subject = rim == other ? "itself" : hole_name(other);
  if (approach.gap > 1e-6 * finest) {
    return {rim, approach.point,
            rim == other ? "has a detail of only " + describe_length(approach.gap) + " at"
                         : "comes within " + describe_length(approach.gap) + " of " + subject + " at",
            "The least that can be meshed is " + describe_length(finest) +
                R"(, a share of how far the shape reaches from its "center".)"};
  }
  return {rim, approach.point, "touches or crosses " + subject + " at",
          rim == other ? "List the vertices in their order round the outline."
                       : "A hole needs material all round it; make a notch with the outline's own vertices."};
}

std::optional<FigureFlaw> find_sharp_corner(const Figure& figure) {
  const double limit = cos(0.999 * pi / 180);
  for (int r = 0; r < count_of(figure); ++r) {
    const DomainLoop& rim = figure[r];
    for (int i = 0; i < rim.size() && !rim.is_circle(); ++i) {
      const Vec2 back = rim.point(i) - rim.point(i + 1);
      const Vec2 on = rim.point(i + 2) - rim.point(i + 1);
      if (dot(back, on) <= limit * norm(back) * norm(on)) continue;
      return FigureFlaw{r, rim.point(i + 1), "has a corner sharper than 1 degree at", "Widen it, or cut its tip off."};
    }
  }
  return {};
}

std::optional<FigureFlaw> find_stray_hole(const Figure& figure) {
  const int count = count_of(figure);
  for (int hole = 1; hole < count; ++hole) {
    const Vec2 point = point_on(figure[hole]);
    for (int other = 0; other < count; ++other) {
      if (other == hole || surrounds(figure[other], point) == (other == 0)) continue;
      return FigureFlaw{hole, point, (other == 0 ? "is outside " : "is inside ") + hole_name(other) + ", at",
                        R"(Put it in the material; its place counts from the shape's "center".)"};
    }
  }
  return {};
}

}  // namespace

double DomainLoop::area() const {
  double sum = pi * square(plain(radius));
  for (int i = 1; i + 1 < size(); ++i) sum += cross(point(i) - point(0), point(i + 1) - point(0)) / 2;
  return sum;
}

double reach_of(const Figure& figure) {
  double reach = 0;
  for (const DomainLoop& rim : figure) {
    for (const RealVec2& point : rim.points) reach = max(reach, plain(max(abs(point.x), abs(point.y)) + rim.radius));
  }
  return reach;
}

bool is_in_material(const Figure& figure, const Vec2& point) {
  bool inside = false;
  for (const DomainLoop& rim : figure) inside = inside != surrounds(rim, point);
  return inside;
}

void orient(Figure& figure) {
  for (DomainLoop& rim : figure) {
    if ((rim.area() > 0) != (&rim == figure.data())) std::reverse(rim.points.begin(), rim.points.end());
  }
}

double steady_length(double most) {
  double length = 1e-3;
  while (length > most) length /= 2;
  while (2 * length <= most) length *= 2;
  return length;
}

double in_quanta(Real length, double quantum) {
  constexpr double round_up_from = 0.527;  // not ½, as typical sizes give halves, thirds and tenths
  return floor(plain(length) / quantum + (1 - round_up_from));
}

Figure rounded_copy(Figure figure, double quantum, const Vec2& origin) {
  for (DomainLoop& rim : figure) {
    rim.radius = in_quanta(rim.radius, quantum);
    for (RealVec2& point : rim.points) {
      const Vec2 offset = plain(point) - origin;
      point = {in_quanta(offset.x, quantum), in_quanta(offset.y, quantum)};
    }
  }
  return figure;
}

FigureSurvey check_figure(const Figure& figure) {
  const double finest = finest_share * reach_of({figure[0]});
  FigureSurvey survey{std::vector<double>(figure.size(), infinity)};
  for (int rim = 0; rim < count_of(figure); ++rim) {
    for (int other = rim; other >= 0; --other) {
      Approach approach = approach_of(figure[rim], figure[other]);
      if (other != rim) approach.take(approach_of(figure[other], figure[rim]));
      if (!(approach.gap >= finest)) return {.flaw = flaw_of(approach, rim, other, finest)};
      for (const int each : {rim, other}) survey.clearances[each] = min(survey.clearances[each], approach.gap);
    }
  }
  survey.flaw = find_stray_hole(figure);
  if (!survey.flaw) survey.flaw = find_sharp_corner(figure);
  return survey;
}

}  // namespace pliant::core
