#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "scene/bytecode.hpp"

namespace pliant::core {

/// The channel of each parameter and named signal.
using Names = std::map<std::string, int, std::less<>>;
using Program = std::vector<Instruction>;

bool is_identifier(std::string_view text);

/// Compiles an expression, with its constant parts worked out. Throws an InputError about `path`.
Program compile_expression(std::string_view text, const Names& names, const std::string& path);

}  // namespace pliant::core
