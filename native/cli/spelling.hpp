#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pliant::cli {

/// The sentence ` Did you mean "name"?` for the name nearest to a mistyped word, or nothing if none is near.
std::string did_you_mean(std::string_view word, const std::vector<std::string>& names);

}  // namespace pliant::cli
