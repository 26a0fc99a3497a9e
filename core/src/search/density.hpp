#pragma once

// From a design value for each element to its `fill`: a filter, a projection and a penalty.

#include <vector>

#include "pliant/layout.hpp"
#include "search/search.hpp"

namespace pliant::search {

/// How hard densities are pressed towards 0 and 1.
struct Contrast {
  double sharpness = 1;  ///< β of the projection, a tanh about ½
  double penalty = 1;    ///< fill = density ^ penalty, so that grey is poor value for its volume
};

/// Each element's share of the body's soft area: 0 for a rigid one.
Vector area_shares(const Layout::Body& body);

class Density {
 public:
  /// The filter is a cone of this radius, weighted by area. Rigid elements stay full, and count for no volume.
  /// Throws InputError if the radius takes in too many elements.
  Density(const Layout::Body& body, double radius);

  [[nodiscard]] Vector fill(const Vector& design, Contrast contrast) const;
  /// Turns derivatives by the fill into derivatives by the design.
  [[nodiscard]] Vector slope(const Vector& design, Contrast contrast, const Vector& by_fill) const;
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
