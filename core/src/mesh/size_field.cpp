#include "mesh/size_field.hpp"

#include "math/interruption.hpp"

namespace pliant::core {
namespace {

/// How much a size grows per distance.
constexpr double size_growth = 0.8;
/// Sizes as shares of a wall's thickness, of a radius, and of a polygon's side.
constexpr double wall_share = 1.1;
constexpr double hole_share = 2 * pi / 24;
constexpr double stressed_hole_share = 2 * pi / 40;
constexpr double circle_share = 2 * pi / 16;
constexpr double rim_share = 2 * pi / 32;  // a rim is what touches and rolls
constexpr double side_share = 2;
/// The stress is singular at a re-entrant corner and where a clamp or a material ends, and most of the error is made
/// there. These are shares of the size round about. Any finer at a clamp, and squeezed rubber would wrap round its
/// edge.
constexpr double notch_share = 0.12;
constexpr double abrupt_share = 0.35;

Vec2 unit(const Vec2& vector) { return vector / norm(vector); }

/// A figure's rims as straight edges, which tell how thick its walls are.
class Walls {
 public:
  Walls(const Figure& figure, double clearance) : clearance_(clearance) {
    for (const DomainLoop& rim : figure) {
      const double radius = plain(rim.radius);
      const int first = count_of(nodes);
      const int count = rim.is_circle() ? 4 * static_cast<int>(8 + sqrt(2 * radius / clearance)) : rim.size();
      for (int k = 0; k < count; ++k) {
        const double angle = (first == 0 ? 2 : -2) * pi * k / count;
        nodes.push_back(rim.point(k) + radius * Vec2{cos(angle), sin(angle)});
        edges.push_back({first + k, first + (k + 1) % count});
        radii.push_back(first == 0 ? radius : -radius);
      }
    }
    tree_ = BoundsTree(Contour{nodes, edges});
  }

  /// The distance, up to `most`, to the nearest edge that faces a point. The way there makes an angle with `inwards`
  /// and with that edge's normal whose cosines are above `least_cosine`.
  [[nodiscard]] double thickness(const Vec2& point, const Vec2& inwards, double least_cosine, double most) const {
    Bounds box = bounds_around(point, most);
    tree_.for_each_in(box, [&](int edge) {
      const Vec2& a = nodes[edges[edge][0]];
      const Vec2& b = nodes[edges[edge][1]];
      const Vec2 way = closest_between(a, b, point) - point;
      const double distance = norm(way);
      if (distance >= most || distance < 1e-6 * clearance_) return;
      if (min(dot(way, inwards), cross(way, unit(b - a))) <= least_cosine * distance) return;
      most = distance;
      box = bounds_around(point, 1.001 * most);
    });
    return max(most, clearance_);  // the tip of a wedge needs no refinement
  }

  std::vector<Vec2> nodes;
  std::vector<Segment> edges;
  std::vector<double> radii;  ///< per edge: 0 on a polygon, and negative on a hole

 private:
  double clearance_;
  BoundsTree tree_;
};

}  // namespace

SizeField::SizeField(const Figure& figure, const Sizing& sizing, const std::vector<Vec2>& abrupt)
    : sizing_(sizing), smallest_(sizing.largest) {
  const Walls walls(figure, sizing.clearance);
  const double per_wall = sizing.is_graded ? wall_share : 1.5;
  std::vector<Source> sources;
  std::vector<Source> notches;  // with shares for sizes
  for (std::size_t edge = 0; edge < walls.edges.size(); ++edge) {
    const Vec2& start = walls.nodes[edge];
    const Vec2& corner = walls.nodes[walls.edges[edge][1]];
    const Vec2 along = unit(corner - start);
    const double radius = walls.radii[edge];
    const double per_hole = sizing.resolves_stress ? stressed_hole_share : hole_share;
    const double per_radius = !sizing.is_graded ? circle_share : radius < 0 ? per_hole : rim_share;
    const double most = radius == 0 ? sizing.largest : min(sizing.largest, per_radius * abs(radius));
    for (std::vector<Source> parts{{start, corner, 0}}; !parts.empty();) {
      heed_interruption();
      Source part = parts.back();
      parts.pop_back();
      const Vec2 middle = 0.5 * (part.from + part.to);
      part.size = min(most, per_wall * walls.thickness(middle, perpendicular(along), 0.8, most / per_wall));
      if (norm(part.to - part.from) > part.size) {
        parts.insert(parts.end(), {{part.from, middle, 0}, {middle, part.to, 0}});
      } else {
        sources.push_back(part);
      }
    }
    if (radius != 0) continue;

    const Vec2 onwards = walls.nodes[walls.edges[walls.edges[edge][1]][1]] - corner;
    double size = side_share * min(norm(corner - start), norm(onwards));
    const double turn = angle_between(onwards, along);  // positive where it is re-entrant
    if (turn > 0) {
      const Vec2 inwards = unit(perpendicular(along + unit(onwards)));
      size = min(size, per_wall * walls.thickness(corner, inwards, 0.3, most / per_wall));
      notches.push_back({corner, corner, pow(notch_share, clamp(turn / (pi / 2) * 1.25 - 0.25, 0.0, 1.25))});
    }
    sources.push_back({corner, corner, size});
  }
  add(sources);
  if (!sizing.is_graded) return;
  for (const Vec2& point : abrupt) notches.push_back({point, point, abrupt_share});
  for (Source& notch : notches) notch.size *= unrefined_at(notch.from);
  add(notches);
}

void SizeField::add(const std::vector<Source>& sources) {
  for (const Source& source : sources) smallest_ = min(smallest_, source.size);
  append(sources_, sources);
  tree_ = BoundsTree(count_of(sources_), [&](int i) { return bounds_of(sources_[i].from, sources_[i].to); });
}

double SizeField::unrefined_at(const Vec2& point) const {
  double size = sizing_.largest;
  // Near sources first, as they rule out the far ones.
  for (double reach = 2 * smallest_ / size_growth;; reach = min(4 * reach, 1.001 * size / size_growth)) {
    tree_.for_each_in(bounds_around(point, reach), [&](int i) {
      const Source& source = sources_[i];
      size = min(size, source.size + size_growth * norm(closest_between(source.from, source.to, point) - point));
    });
    if (size <= size_growth * reach) return size;
  }
}

}  // namespace pliant::core
