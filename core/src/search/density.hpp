#pragma once

// Maps design variables to each element's `fill`: a density filter (Bruns and Tortorelli, 2001; Bourdin, 2001), a tanh
// projection (Wang, Lazarov and Sigmund, 2011) and the SIMP penalty (Bendsøe, 1989).

#include <vector>

#include "pliant/layout.hpp"
#include "search/search.hpp"

namespace pliant::search {

/// How strongly densities are pushed towards 0 and 1.
struct SimpParameters {
  double sharpness = 1;  ///< β of the projection, a tanh about ½
  double penalty = 1;    ///< fill = density ^ penalty, so that intermediate densities are uneconomical
};

/// Each element's share of the body's soft area: 0 for a rigid one.
Vector area_shares(const Layout::Body& body);

class DensityMap {
 public:
  /// The filter is a cone of this radius, weighted by area. Rigid elements stay full, and count for no volume.
  /// Throws InputError if the radius takes in too many elements.
  DensityMap(const Layout::Body& body, double radius);

  [[nodiscard]] Vector fill(const Vector& design, SimpParameters simp) const;
  /// The chain rule: from the gradient with respect to the fill to that with respect to the design.
  [[nodiscard]] Vector design_gradient(const Vector& design, SimpParameters simp, const Vector& by_fill) const;
  [[nodiscard]] const Vector& shares() const { return shares_; }
  /// The mean density, which is the mean fill without the penalty.
  [[nodiscard]] double volume(const Vector& design, double sharpness) const;

 private:
  struct Neighbour {
    int element;
    double weight;
  };

  [[nodiscard]] double filtered(const Vector& design, std::size_t element) const;

  Vector shares_;
  std::vector<std::vector<Neighbour>> neighbours_;  ///< none for a rigid element
};

}  // namespace pliant::search
