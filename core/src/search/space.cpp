#include "search/space.hpp"

#include <utility>

#include "pliant/error.hpp"
#include "scene/wording.hpp"

namespace pliant::search {
namespace {

using core::in_quotes;

bool is_logarithmic(const Axis& axis) { return axis.min > 0 && axis.max >= 10 * axis.min; }

/// How far a value lies from the range's lower end, on the axis's scale.
double distance_along(const Axis& axis, double value) {
  return is_logarithmic(axis) ? core::log(value / axis.min) : value - axis.min;
}

}  // namespace

const Layout::Parameter& parameter_named(const Layout& layout, const std::string& name) {
  core::Words names;
  for (const Layout::Parameter& parameter : layout.parameters) {
    if (parameter.name == name) return parameter;
    names.push_back(parameter.name);
  }
  throw InputError("there is no parameter " + in_quotes(name) + "." + core::suggestion(name, names) +
                   (names.empty() ? " Give the scene some, under \"parameters\"."
                                  : " You can vary " + core::list_text(names) + "."));
}

Space::Space(std::vector<Axis> axes) : axes_(std::move(axes)) {
  if (axes_.empty()) throw InputError("there is nothing to vary.");
  for (Axis& axis : axes_) {
    const std::string name = in_quotes(axis.name);
    for (const Axis* earlier = axes_.data(); earlier != &axis; ++earlier) {
      if (earlier->name == axis.name) throw InputError(name + " is varied twice.");
    }
    if (!core::is_finite(axis.start) || !core::is_finite(axis.max - axis.min)) {
      throw InputError("the start and the range of " + name + " must be finite.");
    }
    if (axis.min >= axis.max) {
      throw InputError("the range of " + name + ", from " + core::number_text(axis.min) + " to " +
                       core::number_text(axis.max) + ", leaves nothing to vary.");
    }
    axis.start = core::clamp(axis.start, axis.min, axis.max);
    start_.push_back(core::clamp(distance_along(axis, axis.start) / distance_along(axis, axis.max), 0.0, 1.0));
  }
}

Vector Space::values_at(const Vector& point) const {
  Vector values;
  for (std::size_t i = 0; i < axes_.size(); ++i) {
    const Axis& axis = axes_[i];
    const double distance = point[i] * distance_along(axis, axis.max);
    const double value = is_logarithmic(axis) ? axis.min * core::exp(distance) : axis.min + distance;
    const double bounded = point[i] >= 1 ? axis.max : core::clamp(value, axis.min, axis.max);
    values.push_back(point[i] == start_[i] ? axis.start : bounded);
  }
  return values;
}

Vector Space::gradient_at(const Vector& point, Vector derivatives) const {
  const Vector values = values_at(point);
  for (std::size_t i = 0; i < derivatives.size(); ++i) {
    derivatives[i] *= distance_along(axes_[i], axes_[i].max) * (is_logarithmic(axes_[i]) ? values[i] : 1);
  }
  return derivatives;
}

}  // namespace pliant::search
