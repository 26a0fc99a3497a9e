#pragma once

#include <string>
#include <string_view>

namespace pliant::output {

/// A user's text on one line: valid UTF-8, with a space for each control character.
std::string plain_text(std::string_view text);
/// The same, fit for XML's content and its attributes.
std::string xml_text(std::string_view text);

/// To so many decimal places, less the zeros at the end.
std::string decimal(double value, int places);

}  // namespace pliant::output
