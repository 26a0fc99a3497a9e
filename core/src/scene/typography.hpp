#pragma once

#include <string>
#include <string_view>

namespace pliant::core {

/// Normalises typographic characters to ASCII: full-width forms, other scripts' digits, spaces, minus signs and "㎜".
/// Invisible marks are dropped. It is for reading numbers, units and symbols; a name or a label keeps its own spelling.
std::string normalise_typography(std::string text);

}  // namespace pliant::core
