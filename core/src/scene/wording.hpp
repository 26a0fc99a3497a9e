#pragma once

// Formatting for errors and warnings.

#include <string>
#include <string_view>
#include <vector>

namespace pliant::core {

using Words = std::vector<std::string_view>;

/// A user's text as valid UTF-8 of modest length, with control characters spelt out, so a terminal only shows it.
std::string printable(std::string_view text);
std::string in_quotes(std::string_view text);

std::string number_text(double value, int digits = 6);
/// With thousands separated: "4,000,000".
std::string count_text(double count);

/// `"a", "b" or "c"`; a long list is cut short.
std::string list_text(const Words& words, std::string_view conjunction = "or");
/// ` Did you mean "…"?` with the nearest of the known words, or nothing if none is near.
std::string suggestion(std::string_view word, const Words& known);

}  // namespace pliant::core
