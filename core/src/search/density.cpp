#include "search/density.hpp"

#include <algorithm>
#include <numeric>

#include "math/interruption.hpp"
#include "pliant/error.hpp"
#include "scene/wording.hpp"

namespace pliant::search {
namespace {

constexpr double max_neighbours = 5e7;

/// A smoothed Heaviside step that maps [0, 1] onto itself, with its threshold at ½.
class Projection {
 public:
  explicit Projection(double sharpness) : sharpness_(sharpness), amplitude_(sigmoid(1)) {}

  double operator()(double value) const { return core::clamp(0.5 + sigmoid(value) / (2 * amplitude_), 0.0, 1.0); }
  [[nodiscard]] double derivative(double value) const {
    return sharpness_ * (1 - core::square(sigmoid(value))) / (2 * amplitude_);
  }

 private:
  /// tanh(β (value − ½))
  [[nodiscard]] double sigmoid(double value) const { return 1 - 2 / (core::exp(sharpness_ * (2 * value - 1)) + 1); }

  double sharpness_;
  double amplitude_;
};

/// An element's centre, sorted into strips as high as the filter's radius.
struct Centroid {
  double strip, x, y;
  int element;

  bool operator<(const Centroid& other) const { return strip != other.strip ? strip < other.strip : x < other.x; }
};

}  // namespace

Vector area_shares(const Layout::Body& body) {
  Vector shares;
  for (const auto& [i, j, k] : body.triangles) {
    const Layout::Point a = body.nodes[i], b = body.nodes[j], c = body.nodes[k];
    const bool is_rigid = body.pieces[shares.size()] >= 0;
    shares.push_back(is_rigid ? 0 : (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]));
  }
  const double whole = std::accumulate(shares.begin(), shares.end(), 0.0);
  for (double& share : shares) share /= whole;
  return shares;
}

DensityMap::DensityMap(const Layout::Body& body, double radius)
    : shares_(area_shares(body)), neighbours_(shares_.size()) {
  const double strip_height = core::max(radius, 1e-6 * body.element_size);
  std::vector<Centroid> centroids;
  for (int t = 0; t < static_cast<int>(shares_.size()); ++t) {
    if (shares_[t] == 0) continue;
    const auto [i, j, k] = body.triangles[t];
    const double x = (body.nodes[i][0] + body.nodes[j][0] + body.nodes[k][0]) / 3;
    const double y = (body.nodes[i][1] + body.nodes[j][1] + body.nodes[k][1]) / 3;
    centroids.push_back({core::floor(y / strip_height), x, y, t});
  }
  std::stable_sort(centroids.begin(), centroids.end());

  double count = 0;
  for (const Centroid& centroid : centroids) {
    core::heed_interruption();
    std::vector<Neighbour>& near = neighbours_[centroid.element];
    double sum = 0;
    for (const double strip : {centroid.strip - 1, centroid.strip, centroid.strip + 1}) {
      auto other = std::lower_bound(centroids.begin(), centroids.end(), Centroid{strip, centroid.x - radius});
      for (; other != centroids.end() && other->strip == strip && other->x <= centroid.x + radius; ++other) {
        const double distance = core::sqrt(core::square(other->x - centroid.x) + core::square(other->y - centroid.y));
        if (distance >= radius) continue;
        near.push_back({other->element, (radius - distance) * shares_[other->element]});
        sum += near.back().weight;
      }
    }
    for (Neighbour& neighbour : near) neighbour.weight /= sum;
    if ((count += static_cast<double>(near.size())) > max_neighbours) {
      throw InputError("a filter radius of " + core::number_text(radius) + " m takes in too many elements, which are " +
                       core::number_text(body.element_size) + " m across. Use a few times that.");
    }
  }
}

double DensityMap::filtered(const Vector& design, std::size_t element) const {
  core::heed_interruption();
  double mean = 0;
  for (const Neighbour& neighbour : neighbours_[element]) mean += neighbour.weight * design[neighbour.element];
  return mean;
}

Vector DensityMap::fill(const Vector& design, SimpParameters simp) const {
  const Projection project(simp.sharpness);
  Vector fills(design.size(), 1);
  for (std::size_t t = 0; t < fills.size(); ++t) {
    if (shares_[t] > 0) fills[t] = core::pow(project(filtered(design, t)), simp.penalty);
  }
  return fills;
}

Vector DensityMap::design_gradient(const Vector& design, SimpParameters simp, const Vector& by_fill) const {
  const Projection project(simp.sharpness);
  Vector by_design(design.size());
  for (std::size_t t = 0; t < design.size(); ++t) {
    const double mean = filtered(design, t);
    const double by_mean =
        by_fill[t] * simp.penalty * core::pow(project(mean), simp.penalty - 1) * project.derivative(mean);
    for (const Neighbour& neighbour : neighbours_[t]) by_design[neighbour.element] += neighbour.weight * by_mean;
  }
  return by_design;
}

double DensityMap::volume(const Vector& design, double sharpness) const {
  const Vector densities = fill(design, {sharpness});
  return std::inner_product(shares_.begin(), shares_.end(), densities.begin(), 0.0);
}

}  // namespace pliant::search
