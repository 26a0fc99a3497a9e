#include "mesh/arrangement.hpp"

#include <algorithm>
#include <utility>

#include "math/interruption.hpp"

namespace pliant::core {
namespace {

/// A box that overlaps less of the figure's extent than this only touches it.
constexpr double thinnest_share = 1e-8;

/// How far an edge of a box of elements may move to meet what it nearly does: too little to matter to the thinnest.
double snapping_distance(const Bounds& bounds, const std::vector<Landmark>& landmarks) {
  const double extent = norm(bounds.high - bounds.low);
  double distance = finest_share * extent;
  for (const Landmark& box : landmarks) {
    for (int axis = 0; axis < 2 && box.kind == Landmark::Kind::elements; ++axis) {
      const double overlap = min(plain(on_axis(box.high, axis)), on_axis(bounds.high, axis)) -
                             max(plain(on_axis(box.low, axis)), on_axis(bounds.low, axis));
      if (overlap > thinnest_share * extent) distance = min(distance, 1e-3 * overlap);
    }
  }
  return distance;
}

class Arranger {
 public:
  Arranger(const Figure& figure, double snapping, double hair) : figure_(figure), snapping_(snapping), hair_(hair) {
    graph.tolerance = snapping / 4;
    for (int r = 0; r < count_of(figure); ++r) {
      const DomainLoop& rim = figure[r];
      const int first = vertex_count();
      const int count = rim.is_circle() ? 4 : rim.size();
      RealVec2 spoke{rim.radius, 0};
      for (int k = 0; k < count; ++k) {
        add_vertex(rim.is_circle() ? rim.points[0] + spoke : rim.points[k]);
        add_piece({first + k, first + (k + 1) % count}, r);
        spoke = r == 0 ? perpendicular(spoke) : -perpendicular(spoke);
      }
    }
  }

  void add(const Landmark& mark) {
    if (mark.kind == Landmark::Kind::point) return note(add_point(mark.low, hair_ / 2, true), mark.is_abrupt);
    const bool is_loose = mark.kind == Landmark::Kind::nodes;
    const Vec2 half = plain(mark.high - mark.low) / 2.0;
    const RealVec2 middle = Real(0.5) * (mark.low + mark.high);
    if (is_loose && max(half.x, half.y) < hair_) {
      return note(add_point(middle, max(graph.tolerance, min(half.x, half.y))), mark.is_abrupt);
    }
    RealVec2 low;
    RealVec2 high;
    for (int axis = 0; axis < 2; ++axis) {
      const double inwards = is_loose ? hair_ : snapping_;
      const double outwards = is_loose ? outward_share * hair_ : snapping_;
      if (const double reach = on_axis(half, axis); is_loose && reach < hair_) {
        on_axis(low, axis) = on_axis(high, axis) =
            snapped(on_axis(middle, axis), axis, mark, reach + graph.tolerance, reach + graph.tolerance);
      } else {
        on_axis(low, axis) = snapped(on_axis(mark.low, axis), axis, mark, outwards, inwards);
        on_axis(high, axis) = snapped(on_axis(mark.high, axis), axis, mark, inwards, outwards);
      }
    }
    for (const RealVec2& corner : {low, RealVec2{high.x, low.y}, high, RealVec2{low.x, high.y}}) {
      note(add_point(corner, graph.tolerance), mark.is_abrupt);
    }
    for (int axis = 0; axis < 2; ++axis) {
      for (const Real& level : {on_axis(low, axis), on_axis(high, axis)}) {
        add_line(axis, level, plain(on_axis(low, 1 - axis)), plain(on_axis(high, 1 - axis)), mark.is_abrupt);
      }
    }
  }

  [[nodiscard]] int piece_count() const { return count_of(graph.pieces); }

  Arrangement graph;

 private:
  [[nodiscard]] int vertex_count() const { return count_of(graph.vertices); }
  [[nodiscard]] Vec2 at(int vertex) const { return plain(graph.vertices[vertex]); }
  [[nodiscard]] double at(int vertex, int axis) const { return plain(on_axis(graph.vertices[vertex], axis)); }
  [[nodiscard]] const DomainLoop* circle_of(int piece) const {
    const int rim = graph.rims[piece];
    return rim >= 0 && figure_[rim].is_circle() ? &figure_[rim] : nullptr;
  }

  int add_vertex(const RealVec2& point) {
    graph.vertices.push_back(point);
    return vertex_count() - 1;
  }
  void add_piece(const Segment& ends, int rim) {
    graph.pieces.push_back(ends);
    graph.rims.push_back(rim);
  }
  int split(int piece, const RealVec2& point) {
    const int vertex = add_vertex(point);
    add_piece({vertex, std::exchange(graph.pieces[piece][1], vertex)}, graph.rims[piece]);
    return vertex;
  }
  void note(int vertex, bool is_abrupt) {
    if (vertex >= 0 && is_abrupt) graph.abrupt.push_back(vertex);
  }

  /// The nearest coordinate, within these distances, of a vertex or a parallel piece beside a box's edge.
  [[nodiscard]] Real snapped(Real level, int axis, const Landmark& box, double below, double above) const {
    const double margin = max(below, above);
    const double from = plain(on_axis(box.low, 1 - axis)) - margin;
    const double to = plain(on_axis(box.high, 1 - axis)) + margin;
    Real best = level;
    double least = infinity;
    for (const Segment& piece : graph.pieces) {
      const bool is_parallel = abs(at(piece[0], axis) - at(piece[1], axis)) <= graph.tolerance;
      for (int end = 0; end < 2; ++end) {
        const double offset = at(piece[end], axis) - plain(level);
        const double here = at(piece[end], 1 - axis);
        const double there = is_parallel ? at(piece[1 - end], 1 - axis) : here;
        if (offset < -below || offset > above || max(here, there) < from || min(here, there) > to) continue;
        if (abs(offset) >= least) continue;
        least = abs(offset);
        best = on_axis(graph.vertices[piece[end]], axis);
      }
    }
    return best;
  }

  /// The foot of a point on a piece, or else the piece's nearer end.
  [[nodiscard]] RealVec2 foot_on(int piece, RealVec2 point, bool is_taped) const {
    const auto read = [&](const RealVec2& v) { return is_taped ? v : constant<Real>(plain(v)); };
    const RealVec2 a = read(graph.vertices[graph.pieces[piece][0]]);
    const RealVec2 b = read(graph.vertices[graph.pieces[piece][1]]);
    point = read(point);
    if (const DomainLoop* circle = circle_of(piece)) {
      const RealVec2 centre = read(circle->points[0]);
      const Real radius = is_taped ? circle->radius : plain(circle->radius);
      const RealVec2 out = point - centre;
      if (cross(a - centre, out) * cross(out, b - centre) > 0 && dot(out, a + b - centre - centre) > 0) {
        return centre + radius / norm(out) * out;
      }
    } else if (const Real along = dot(point - a, b - a) / squared_norm(b - a); along > 0 && along < 1) {
      return a + along * (b - a);
    }
    return squared_norm(point - a) < squared_norm(point - b) ? a : b;
  }

  /// The vertex at a point, which may move by `reach` to a vertex or a piece. -1 if it is outside and stays there.
  int add_point(const RealVec2& point, double reach, bool comes_in = false) {
    heed_interruption();
    const auto vertex_near = [&](const RealVec2& place) {
      int nearest = 0;
      for (int v = 1; v < vertex_count(); ++v) {
        if (squared_norm(at(v) - plain(place)) < squared_norm(at(nearest) - plain(place))) nearest = v;
      }
      return norm(at(nearest) - plain(place)) <= reach ? nearest : -1;
    };
    if (const int vertex = vertex_near(point); vertex >= 0) return vertex;
    int nearest = 0;
    double least = infinity;
    for (int piece = 0; piece < piece_count(); ++piece) {
      const Bounds bounds = bounds_of(at(graph.pieces[piece][0]), at(graph.pieces[piece][1]));
      if (!bounds.meets(bounds_around(plain(point), least))) continue;
      const double distance = norm(plain(foot_on(piece, point, false)) - plain(point));
      if (distance >= least) continue;
      least = distance;
      nearest = piece;
    }
    if (least > reach && is_in_material(figure_, plain(point))) return add_vertex(point);
    if (least > reach && !comes_in) return -1;
    const RealVec2 foot = foot_on(nearest, point, true);
    const int vertex = vertex_near(foot);
    return vertex >= 0 ? vertex : split(nearest, foot);
  }

  /// Where a piece whose ends are on either side of a line meets it.
  [[nodiscard]] RealVec2 crossing(int piece, int axis, Real level) const {
    const RealVec2& a = graph.vertices[graph.pieces[piece][0]];
    const RealVec2& b = graph.vertices[graph.pieces[piece][1]];
    RealVec2 point;
    if (const DomainLoop* circle = circle_of(piece)) {
      point = circle->points[0];
      Real& other = on_axis(point, 1 - axis);
      const Real half_chord = sqrt(square(circle->radius) - square(level - on_axis(point, axis)));
      other += on_axis(a, 1 - axis) + on_axis(b, 1 - axis) > 2 * other ? half_chord : -half_chord;
    } else {
      point = a + (level - on_axis(a, axis)) / (on_axis(b, axis) - on_axis(a, axis)) * (b - a);
    }
    on_axis(point, axis) = level;
    return point;
  }

  /// Adds what is in the material of a line on which one coordinate is `level`. Its ends must be vertices already.
  void add_line(int axis, Real level, double from, double to, bool is_abrupt) {
    heed_interruption();
    const double tolerance = graph.tolerance;
    const auto side_of = [&](int vertex) {
      const double offset = at(vertex, axis) - plain(level);
      return static_cast<int>(offset > tolerance) - static_cast<int>(offset < -tolerance);
    };
    const auto is_spanned = [&](double place) { return place >= from - 2 * tolerance && place <= to + 2 * tolerance; };
    std::vector<double> covered;  // the middles of the pieces that lie on the line already
    for (int piece = 0; piece < piece_count(); ++piece) {
      const auto [a, b] = graph.pieces[piece];
      if (side_of(a) == 0 && side_of(b) == 0) covered.push_back((at(a, 1 - axis) + at(b, 1 - axis)) / 2);
      if (side_of(a) * side_of(b) < 0) {
        const RealVec2 point = crossing(piece, axis, level);
        if (is_spanned(plain(on_axis(point, 1 - axis)))) split(piece, point);
      }
      const int end = graph.pieces[piece][1];
      note(end, is_abrupt && graph.rims[piece] >= 0 && side_of(end) == 0 && is_spanned(at(end, 1 - axis)));
    }
    std::vector<std::pair<double, int>> stops;
    for (int v = 0; v < vertex_count(); ++v) {
      if (side_of(v) == 0 && is_spanned(at(v, 1 - axis))) stops.emplace_back(at(v, 1 - axis), v);
    }
    if (!stops.empty()) graph.levels[axis].push_back(plain(level));
    std::sort(stops.begin(), stops.end());
    std::sort(covered.begin(), covered.end());
    for (std::size_t i = 1; i < stops.size(); ++i) {
      const auto next = std::lower_bound(covered.begin(), covered.end(), stops[i - 1].first);
      if (next != covered.end() && *next <= stops[i].first) continue;
      const Segment ends{stops[i - 1].second, stops[i].second};
      if (is_in_material(figure_, 0.5 * (at(ends[0]) + at(ends[1])))) add_piece(ends, -1);
    }
  }

  const Figure& figure_;
  double snapping_;
  double hair_;
};

}  // namespace

Bounds bounds_of(const Figure& figure) {
  const DomainLoop& outline = figure[0];
  if (outline.is_circle()) return bounds_around(outline.point(0), plain(outline.radius));
  Bounds bounds;
  for (const RealVec2& point : outline.points) bounds.add(plain(point));
  return bounds;
}

std::optional<Arrangement> arrange(const Figure& figure, const std::vector<Landmark>& landmarks, double hair,
                                   int max_pieces) {
  Arranger arranger(figure, snapping_distance(bounds_of(figure), landmarks), hair);
  // What may move goes last, so that it moves to the rest.
  for (const Landmark::Kind kind : {Landmark::Kind::elements, Landmark::Kind::nodes, Landmark::Kind::point}) {
    for (const Landmark& mark : landmarks) {
      if (mark.kind == kind) arranger.add(mark);
      if (arranger.piece_count() > max_pieces) return {};
    }
  }
  return std::move(arranger.graph);
}

}  // namespace pliant::core
