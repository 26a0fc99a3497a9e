#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "scene/dimensional_analysis.hpp"

namespace pliant::core {

/// The channel of each parameter, state, named signal and probe. The parts of a vector are such as "tip.y".
using Names = std::map<std::string, int, std::less<>>;
using Program = std::vector<Instruction>;

bool is_identifier(std::string_view text);

struct Expression {
  Program code;
  Inferred inferred;
  std::string unit;  ///< the first that it has, if that is of its dimension
  bool has_unit = false;

  /// What is wrong with it as a value in this unit, such as "is a length (m), but…"; empty if nothing is.
  [[nodiscard]] std::string unit_fault(std::string_view wanted) const;
};

/// Compiles an expression, and folds its constants. `dimensions` has those of the channels, as far as they are known.
/// Throws an InputError about `path`.
Expression compile_expression(std::string_view text, const Names& names, std::span<const Inferred> dimensions,
                              const std::string& path);

/// The SI value of numbers and units, such as "18 kPa", which must suit the unit if one is given. Throws InputError.
double read_quantity(std::string_view text, std::optional<std::string_view> unit = {});

/// An expression that scores a run. The result of each `mean(…)` in it is a channel, after all of those with names.
struct ScoreProgram {
  Program result;
  std::vector<Program> means;  ///< what is averaged
};

ScoreProgram compile_score(std::string_view text, const Names& names);

/// The channels that a program reads, with repeats.
std::vector<int> channels_in(const Program& program);

}  // namespace pliant::core
