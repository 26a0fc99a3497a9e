#include "fitting/unknown.hpp"

#include <algorithm>

#include "model/compile.hpp"
#include "pliant/error.hpp"
#include "scene/wording.hpp"
#include "search/space.hpp"

namespace pliant::fitting {
namespace {

/// Whether the scene takes this value, as it would a force of either sign, but no modulus below zero.
bool admits(Scene scene, const std::string& parameter, double value) {
  try {
    scene.set_parameter(parameter, value);
    core::compile(scene);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

Unknown unknown_of(const Scene& scene, const Layout::Parameter& own, const Varied& varied, double start) {
  Unknown unknown{own.name, own.name, own.unit};
  unknown.min = varied.min.value_or(-core::infinity);
  unknown.max = varied.max.value_or(core::infinity);
  if (!(unknown.min < unknown.max)) {
    throw InputError("the range of " + core::in_quotes(own.name) + " must go from a lesser value to a greater.");
  }
  unknown.start = core::clamp(start, unknown.min, unknown.max);
  const double span = varied.max.value_or(own.max.value_or(0)) - varied.min.value_or(own.min.value_or(0));
  unknown.scale = core::max(core::abs(unknown.start), span / 10);
  if (unknown.scale == 0) unknown.scale = core::read_unit(own.unit).in_si("1");
  if (unknown.start >= 0 && !admits(scene, own.name, -1e-3 * unknown.scale)) {
    unknown.min = core::max(unknown.min, 0.0);
    unknown.is_logarithmic = unknown.start > 0;
    if (unknown.is_logarithmic) unknown.scale = unknown.start;
  }
  return unknown;
}

}  // namespace

double Unknown::value_at(double x) const {
  if (x <= coordinate_of(min)) return min;
  if (x >= coordinate_of(max)) return max;
  if (x == coordinate_of(start)) return start;
  return scale * (is_logarithmic ? core::exp(x) : (core::exp(x) - core::exp(-x)) / 2);
}

double Unknown::slope_at(double x) const {
  return scale * (is_logarithmic ? core::exp(x) : (core::exp(x) + core::exp(-x)) / 2);
}

double Unknown::coordinate_of(double value) const {
  const double size = core::abs(value) / scale;
  if (is_logarithmic && size == 0) return -core::infinity;
  if (!core::is_finite(size)) return value;
  return is_logarithmic ? core::log(size) : (value < 0 ? -1 : 1) * core::log(size + core::sqrt(size * size + 1));
}

std::vector<Unknown> unknowns_of(const Experiment& experiment, const std::vector<Varied>& varied) {
  std::vector<Unknown> unknowns;
  for (const Varied& each : varied) {
    const Layout::Parameter& own = search::parameter_named(experiment.layout, each.name);
    if (std::any_of(unknowns.begin(), unknowns.end(),
                    [&](const Unknown& other) { return other.parameter == own.name; })) {
      throw InputError(core::in_quotes(own.name) + " is varied twice. Name it once.");
    }
    if (!each.is_per_file) unknowns.push_back(unknown_of(experiment.scene, own, each, own.value));
    for (int file = 0; each.is_per_file && file < std::ssize(experiment.files); ++file) {
      const auto& starts = experiment.files[file].starts;
      const double start = starts.count(own.name) > 0 ? starts.at(own.name) : own.value;
      unknowns.push_back(unknown_of(experiment.scene, own, each, start));
      unknowns.back().file = file;
      unknowns.back().name += "[" + std::to_string(file + 1) + "]";
    }
  }
  return unknowns;
}

}  // namespace pliant::fitting
