#include "render/contours.hpp"

#include <algorithm>
#include <utility>

namespace pliant::render {
namespace {

/// In pixels: too little to see, even in print.
constexpr double contour_tolerance = 0.06;

/// Douglas and Peucker (1973).
Path simplified(const Path& path) {
  Path kept{path.front()};
  std::size_t from = 0;
  for (std::vector<std::size_t> ahead{path.size() - 1}; !ahead.empty();) {
    std::size_t furthest = from;
    double most = contour_tolerance;
    for (std::size_t i = from + 1; i < ahead.back(); ++i) {
      const double distance = norm(path[i] - core::closest_between(path[from], path[ahead.back()], path[i]));
      if (distance > most) furthest = i;
      most = std::max(most, distance);
    }
    if (furthest != from) {
      ahead.push_back(furthest);
    } else {
      from = ahead.back();
      ahead.pop_back();
      kept.push_back(path[from]);
    }
  }
  return kept;
}

}  // namespace

std::vector<Path> polylines(const picture::Chains& chains, const std::vector<Vec2>& places) {
  std::vector<Path> paths;
  for (const std::vector<int>& chain : chains) {
    Path& path = paths.emplace_back();
    for (const int node : chain) path.push_back(places[node]);
  }
  return paths;
}

Contours::Contours(const Layout::Body& body, const std::vector<int>& chosen, const std::vector<double>& values,
                   const std::vector<Vec2>& places)
    : places_(places) {
  std::vector<std::pair<core::Segment, int>> sorted;
  for (const int t : chosen) {
    for (int k = 0; k < 3; ++k) {
      const core::Segment nodes{body.triangles[t][k], body.triangles[t][(k + 1) % 3]};
      sorted.emplace_back(core::Segment{std::min(nodes[0], nodes[1]), std::max(nodes[0], nodes[1])}, sides_.size());
      sides_.push_back({nodes, values[3 * t + k], values[3 * t + (k + 1) % 3], static_cast<int>(places_.size())});
      places_.emplace_back();
      least_ = std::min(least_, sides_.back().from);
    }
  }
  std::sort(sorted.begin(), sorted.end());
  for (std::size_t i = 1; i < sorted.size(); ++i) {
    Side& one = sides_[sorted[i - 1].second];
    Side& other = sides_[sorted[i].second];
    if (sorted[i - 1].first != sorted[i].first || one.from != other.to || one.to != other.from) continue;
    other.crossing = one.crossing;
    one.is_seam = other.is_seam = false;
  }
}

std::vector<Path> Contours::above(double level) {
  std::vector<core::Segment> edges;
  for (std::size_t first = 0; first < sides_.size(); first += 3) {
    core::Segment contour{-1, -1};
    for (std::size_t i = first; i < first + 3; ++i) {
      const Side& side = sides_[i];
      const auto [a, b] = side.nodes;
      const bool starts_above = side.from >= level;
      const bool ends_above = side.to >= level;
      if (side.is_seam && (starts_above || ends_above))
        edges.push_back({starts_above ? a : side.crossing, ends_above ? b : side.crossing});
      if (starts_above == ends_above) continue;
      places_[side.crossing] = places_[a] + (level - side.from) / (side.to - side.from) * (places_[b] - places_[a]);
      contour[ends_above] = side.crossing;
    }
    if (contour[0] >= 0) edges.push_back(contour);
  }
  std::vector<Path> paths;
  for (const Path& path : polylines(picture::chains_of(std::move(edges)), places_)) {
    if (Path simple = simplified(path); simple.size() > 3) paths.push_back(std::move(simple));
  }
  return paths;
}

}  // namespace pliant::render
