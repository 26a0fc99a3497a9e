#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "scene/bytecode.hpp"

namespace pliant::core {

/// The channel of each parameter, state, named signal and probe. The parts of a vector are such as "tip.y".
using Names = std::map<std::string, int, std::less<>>;
using Program = std::vector<Instruction>;

bool is_identifier(std::string_view text);

/// Compiles an expression, and folds its constants. Throws an InputError about `path`.
Program compile_expression(std::string_view text, const Names& names, const std::string& path);

/// An expression that scores a run. The result of each `mean(…)` in it is a channel, after all of those with names.
struct ScoreProgram {
  Program result;
  std::vector<Program> means;  ///< what is averaged
};

ScoreProgram compile_score(std::string_view text, const Names& names);

/// The channels that a program reads, with repeats.
std::vector<int> channels_in(const Program& program);

}  // namespace pliant::core
