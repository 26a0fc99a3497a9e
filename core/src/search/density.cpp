#include "search/density.hpp"

#include <algorithm>
#include <numeric>

#include "math/interruption.hpp"
#include "pliant/error.hpp"
#include "scene/wording.hpp"

namespace pliant::search {
namespace {

constexpr double most_neighbours = 5e7;

/// Maps [0, 1] onto itself, steepest at ½.
class Projection {
 public:
  explicit Projection(double sharpness) : sharpness_(sharpness), reach_(wave(1)) {}

  double operator()(double value) const { return core::clamp(0.5 + wave(value) / (2 * reach_), 0.0, 1.0); }
  [[nodiscard]] double derivative(double value) const {
    return sharpness_ * (1 - core::square(wave(value))) / (2 * reach_);
  }

 private:
  /// tanh(β (value − ½))
  [[nodiscard]] double wave(double value) const { return 1 - 2 / (core::exp(sharpness_ * (2 * value - 1)) + 1); }

  double sharpness_;
  double reach_;
};

/// An element's centre, sorted into strips as high as the filter's radius.
struct Site {
  double strip, x, y;
  int element;

  bool operator<(const Site& other) const { return strip != other.strip ? strip < other.strip : x < other.x; }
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

Density::Density(const Layout::Body& body, double radius) : shares_(area_shares(body)), neighbours_(shares_.size()) {
  const double strip_height = core::max(radius, 1e-6 * body.element_size);
  std::vector<Site> sites;
  for (int t = 0; t < static_cast<int>(shares_.size()); ++t) {
    if (shares_[t] == 0) continue;
    const auto [i, j, k] = body.triangles[t];
    const double x = (body.nodes[i][0] + body.nodes[j][0] + body.nodes[k][0]) / 3;
    const double y = (body.nodes[i][1] + body.nodes[j][1] + body.nodes[k][1]) / 3;
    sites.push_back({core::floor(y / strip_height), x, y, t});
  }
  std::stable_sort(sites.begin(), sites.end());

  double count = 0;
  for (const Site& site : sites) {
    core::heed_interruption();
    std::vector<Neighbour>& near = neighbours_[site.element];
    double sum = 0;
    for (const double strip : {site.strip - 1, site.strip, site.strip + 1}) {
      auto other = std::lower_bound(sites.begin(), sites.end(), Site{strip, site.x - radius});
      for (; other != sites.end() && other->strip == strip && other->x <= site.x + radius; ++other) {
        const double distance = core::sqrt(core::square(other->x - site.x) + core::square(other->y - site.y));
        if (distance >= radius) continue;
        near.push_back({other->element, (radius - distance) * shares_[other->element]});
        sum += near.back().weight;
      }
    }
    for (Neighbour& neighbour : near) neighbour.weight /= sum;
    if ((count += static_cast<double>(near.size())) > most_neighbours) {
      throw InputError("a filter radius of " + core::number_text(radius) + " m takes in too many elements, which are " +
                       core::number_text(body.element_size) + " m across. Use a few times that.");
    }
  }
}

double Density::filtered(const Vector& design, std::size_t element) const {
  core::heed_interruption();
  double mean = 0;
  for (const Neighbour& neighbour : neighbours_[element]) mean += neighbour.weight * design[neighbour.element];
  return mean;
}

Vector Density::fill(const Vector& design, Contrast contrast) const {
  const Projection project(contrast.sharpness);
  Vector fills(design.size(), 1);
  for (std::size_t t = 0; t < fills.size(); ++t) {
    if (shares_[t] > 0) fills[t] = core::pow(project(filtered(design, t)), contrast.penalty);
  }
  return fills;
}

Vector Density::slope(const Vector& design, Contrast contrast, const Vector& by_fill) const {
  const Projection project(contrast.sharpness);
  Vector by_design(design.size());
  for (std::size_t t = 0; t < design.size(); ++t) {
    const double mean = filtered(design, t);
    const double by_mean =
        by_fill[t] * contrast.penalty * core::pow(project(mean), contrast.penalty - 1) * project.derivative(mean);
    for (const Neighbour& neighbour : neighbours_[t]) by_design[neighbour.element] += neighbour.weight * by_mean;
  }
  return by_design;
}

double Density::volume(const Vector& design, double sharpness) const {
  const Vector densities = fill(design, {sharpness});
  return std::inner_product(shares_.begin(), shares_.end(), densities.begin(), 0.0);
}

}  // namespace pliant::search
