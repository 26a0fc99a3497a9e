#pragma once

// A law as a fit sees it. Its stress is linear in its moduli, and its shape is the rest of its constants.

#include <functional>

#include "rubber/curve.hpp"
#include "rubber/sheet.hpp"
#include "search/least_squares.hpp"

namespace pliant::rubber {

using search::Vector;

struct Family {
  /// A shape to search from, within bounds.
  struct Start {
    Vector shape;
    Vector lower;
    Vector upper;
  };

  int moduli = 1;
  std::vector<Start> starts{1};
  /// As a scene has it.
  std::function<Json(const Vector& moduli, const Vector& shape)> material;
  /// Whether a fit may end at these moduli.
  std::function<bool(const Vector& moduli)> admits = [](const Vector& own) { return own[0] > 0; };
  /// Each modulus makes a material by itself. Otherwise only the first does.
  bool is_separable = false;

  [[nodiscard]] int constants() const { return moduli + static_cast<int>(starts[0].shape.size()); }
};

/// The forms of a model with one term, two and so on, up to `terms`; 0 stands for as many as it takes. Throws
/// InputError.
std::vector<Family> families_of(const std::string& model, int terms, const std::vector<Curve>& curves);

}  // namespace pliant::rubber
