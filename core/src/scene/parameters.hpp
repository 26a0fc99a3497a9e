#pragma once

// A scene's parameters, and the other names that expressions use.

#include <array>
#include <string>
#include <vector>

#include "pliant/layout.hpp"
#include "scene/value.hpp"

namespace pliant::core {

Key parameters_key();

/// Gives a channel to each parameter, probe, state and named signal. The scope must be empty.
void declare_names(const Value& scene, Scope& scope);
/// Tells the expressions below it the dimension of a named signal.
void declare_signal(std::string_view name, const Value& signal, Scope& scope);

/// A parameter, in its short or its long form.
class ParameterEntry {
 public:
  explicit ParameterEntry(Value entry);

  /// Its "value", "min" or "max", as a quantity in its unit.
  [[nodiscard]] Value operator[](std::string_view key) const;
  /// Throws a UnitError for one of those that does not suit the unit, or is bare beside one that is not SI.
  void check(std::string_view key) const;
  /// Tells the expressions below it its dimension. Without a stated unit, it takes that of its value from here on.
  void declare(int index, Scope& scope);

  [[nodiscard]] const std::string& unit() const { return unit_; }

 private:
  Value entry_;
  std::string unit_;
  bool needs_unit_ = false;
};

/// Declares the scene's names in its scope, which must be empty, and works out the parameters.
std::vector<Layout::Parameter> read_parameters(const Value& scene, Scope& scope);

}  // namespace pliant::core
