#include "mesh/triangulation.hpp"

#include <bit>
#include <numeric>
#include <stdexcept>
#include <utility>

#include "math/interruption.hpp"

namespace pliant::core {

__extension__ using Int128 = __int128;

bool on_opposite_sides(const Site& from, const Site& to, const Site& a, const Site& b) {
  const std::int64_t first = orient2d(from, to, a);
  const std::int64_t second = orient2d(from, to, b);
  return (first > 0 && second < 0) || (first < 0 && second > 0);
}

Triangulation::Triangulation(std::vector<Site> sites, const std::vector<Segment>& segments)
    : sites_(std::move(sites)), outgoing_(sites_.size()) {
  const int count = count_of(sites_);
  constexpr std::int64_t far = 2 * max_coordinate;
  for (const Site& corner : {Site{-far, -far}, Site{far, -far}, Site{far, far}, Site{-far, far}}) add_site(corner);
  add_triangles(2);
  write(0, {count, count + 1, count + 2}, {-1, -1, 3});
  write(3, {count, count + 2, count + 3}, {2, -1, -1});

  // Inserts from coarse to fine. In outline order, each site could flip the edges of all before it.
  connect(locate(0, sites_[0]), 0);
  for (int stride = static_cast<int>(std::bit_floor(static_cast<unsigned>(count))); stride > 0; stride /= 2) {
    for (int site = stride; site < count; site += 2 * stride) {
      connect(locate(outgoing_[site - stride], sites_[site]), site);
    }
  }
  for (const Segment& segment : segments) recover_segment(segment);
  keep_left_of(segments);
  make_delaunay();
  sites_.resize(count);
  outgoing_.resize(count);
}

std::vector<int> Triangulation::edges_from(int site) const {
  const int first = outgoing_[site];
  std::vector<int> edges{first};
  int edge = twins_[previous(first)];
  for (; edge >= 0 && edge != first; edge = twins_[previous(edge)]) edges.push_back(edge);
  if (edge == first) return edges;
  for (edge = twins_[first]; edge >= 0; edge = twins_[next(edge)]) edges.push_back(next(edge));
  return edges;
}

bool Triangulation::in_circumcircle(int edge, const Site& point) const {
  const Site a = sites_[starts_[edge]] - point;
  const Site b = sites_[starts_[next(edge)]] - point;
  const Site c = sites_[starts_[previous(edge)]] - point;
  return Int128{dot(a, a)} * cross(b, c) + Int128{dot(b, b)} * cross(c, a) + Int128{dot(c, c)} * cross(a, b) > 0;
}

int Triangulation::locate(int edge, const Site& point) const {
  for (int passed = 0; passed < 3; ++passed, edge = next(edge)) {
    if (side_of(edge, point) >= 0) continue;
    if (twins_[edge] < 0) break;
    edge = twins_[edge];
    passed = 0;
  }
  return edge;
}

bool Triangulation::split(int edge) {
  const auto [a, b, c] = corners(edge);
  const Site middle = (sites_[a] + sites_[b]) / 2;
  if (!has_on_left(next(edge), middle) || !has_on_left(previous(edge), middle)) return false;
  const int site = add_site(middle);
  const int other = add_triangles(1);
  write(other, {site, b, c}, {-1, twins_[next(edge)], next(edge)});
  write(edge, {a, site, c}, {-1, other + 2, twins_[previous(edge)]});
  legalise({previous(edge), other + 1});
  return true;
}

void Triangulation::make_delaunay() {
  std::vector<int> all(edge_count());
  std::iota(all.begin(), all.end(), 0);
  legalise(std::move(all));
}

int Triangulation::edge_between(int from, int to) const {
  for (const int edge : edges_from(from)) {
    if (starts_[next(edge)] == to) return edge;
  }
  return -1;
}

std::vector<Segment> Triangulation::edges_across(const Segment& segment) const {
  const Site& to = sites_[segment[1]];
  int edge = -1;
  for (const int spoke : edges_from(segment[0])) {
    if (has_on_left(spoke, to) && has_on_left(previous(spoke), to)) edge = next(spoke);
  }
  std::vector<Segment> edges;
  while (edge >= 0) {
    const auto [a, b, beyond] = corners(twins_[edge]);
    edges.push_back({a, b});
    if (beyond == segment[1]) return edges;
    const std::int64_t side = orient2d(sites_[segment[0]], to, sites_[beyond]);
    edge = side > 0 ? next(twins_[edge]) : side < 0 ? previous(twins_[edge]) : -1;
  }
  throw std::logic_error("an outline that touches itself reached the triangulation.");
}

int Triangulation::add_site(const Site& point) {
  sites_.push_back(point);
  outgoing_.push_back(-1);
  return count_of(sites_) - 1;
}

int Triangulation::add_triangles(int count) {
  const int first = edge_count();
  starts_.resize(first + 3 * count);
  twins_.resize(first + 3 * count);
  return first;
}

void Triangulation::write(int edge, const Triangle& corners, const std::array<int, 3>& twins) {
  for (int k = 0; k < 3; ++k, edge = next(edge)) {
    starts_[edge] = corners[k];
    outgoing_[corners[k]] = edge;
    twins_[edge] = twins[k];
    if (twins[k] >= 0) twins_[twins[k]] = edge;
  }
}

/// A site on an edge leaves a flat triangle, which the first flip there removes.
void Triangulation::connect(int edge, int site) {
  const auto [a, b, c] = corners(edge);
  const int second = add_triangles(2);
  const int third = second + 3;
  write(second, {b, c, site}, {twins_[next(edge)], third + 2, -1});
  write(third, {c, a, site}, {twins_[previous(edge)], -1, second + 1});
  write(edge, {a, b, site}, {twins_[edge], second + 2, third + 1});
  legalise({edge, second, third});
}

void Triangulation::flip(int edge) {
  const int other = twins_[edge];
  const auto [a, b, c] = corners(edge);
  const int d = starts_[previous(other)];
  const std::array<int, 3> first{twins_[next(other)], previous(other), twins_[previous(edge)]};
  const std::array<int, 3> second{twins_[previous(other)], twins_[next(edge)], next(edge)};
  write(edge, {a, d, c}, first);
  write(other, {d, b, c}, second);
}

void Triangulation::legalise(std::vector<int> unchecked) {
  while (!unchecked.empty()) {
    heed_interruption();
    const int edge = unchecked.back();
    const int other = twins_[edge];
    unchecked.pop_back();
    if (other < 0 || !in_circumcircle(other, sites_[starts_[previous(edge)]])) continue;
    flip(edge);
    for (const int outer : {edge, previous(edge), other, next(other)}) unchecked.push_back(outer);
  }
}

/// Flips the edges that cross the segment (Sloan, 1993). One that cannot be flipped yet, or still crosses, is requeued.
void Triangulation::recover_segment(const Segment& segment) {
  if (edge_between(segment[0], segment[1]) >= 0) return;
  for (std::vector<Segment> crossing = edges_across(segment); !crossing.empty();) {
    heed_interruption();
    for (const Segment& ends : std::exchange(crossing, {})) {
      const int edge = edge_between(ends[0], ends[1]);
      const int c = starts_[previous(edge)];
      const int d = starts_[previous(twins_[edge])];
      if (!on_opposite_sides(sites_[c], sites_[d], sites_[ends[0]], sites_[ends[1]])) {
        crossing.push_back(ends);
        continue;
      }
      flip(edge);
      if (on_opposite_sides(sites_[segment[0]], sites_[segment[1]], sites_[c], sites_[d])) crossing.push_back({c, d});
    }
  }
}

void Triangulation::keep_left_of(const std::vector<Segment>& segments) {
  std::vector<int> reached;
  reached.reserve(segments.size());
  for (const auto& [from, to] : segments) reached.push_back(edge_between(from, to));
  for (const int edge : reached) twins_[edge] = -1;

  std::vector<int> kept;
  std::vector<int> new_number(edge_count(), -1);
  while (!reached.empty()) {
    const int edge = reached.back();
    reached.pop_back();
    if (edge < 0 || new_number[edge] >= 0) continue;
    for (const int side : {edge, next(edge), previous(edge)}) {
      new_number[side] = count_of(kept);
      kept.push_back(side);
      reached.push_back(twins_[side]);
    }
  }
  const std::vector<int> starts = std::exchange(starts_, {});
  const std::vector<int> twins = std::exchange(twins_, {});
  for (const int edge : kept) {
    outgoing_[starts[edge]] = edge_count();
    starts_.push_back(starts[edge]);
    twins_.push_back(twins[edge] < 0 ? -1 : new_number[twins[edge]]);
  }
}

}  // namespace pliant::core
