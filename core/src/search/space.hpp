#pragma once

#include <string>
#include <vector>

#include "pliant/layout.hpp"
#include "search/search.hpp"

namespace pliant::search {

struct Axis {
  std::string name;
  double start = 0;
  double min = 0;
  double max = 0;
};

/// The parameter of this name. Throws InputError if there is none.
const Layout::Parameter& parameter_named(const Layout& layout, const std::string& name);

/// Maps the variables' ranges to the unit cube. A positive range of 10 : 1 or more gets a logarithmic scale.
class Space {
 public:
  /// A start outside its range moves to the nearer end. Throws InputError.
  explicit Space(std::vector<Axis> axes);

  [[nodiscard]] const std::vector<Axis>& axes() const { return axes_; }
  [[nodiscard]] const Vector& start() const { return start_; }
  /// The start and the bounds map back without rounding.
  [[nodiscard]] Vector values_at(const Vector& point) const;
  /// The chain rule: from the gradient with respect to the values to that with respect to the point.
  [[nodiscard]] Vector gradient_at(const Vector& point, Vector derivatives) const;

 private:
  std::vector<Axis> axes_;
  Vector start_;
};

}  // namespace pliant::search
