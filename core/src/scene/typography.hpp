#pragma once

#include <string>
#include <string_view>

namespace pliant::core {

/// UTF-8 with the ASCII that was meant in the place of what word processors and other keyboards give: full-width
/// forms, other digits, spaces and minus signs, and "㎜". Invisible marks go. It is for reading numbers, units and
/// symbols; a name or a label keeps its own spelling.
std::string plainly_typed(std::string text);

/// "MPa" for "MPA", "mpa", "MPa." or "㎫". What is no spelling of a known unit stays as it is.
std::string usual_unit(std::string_view written);

}  // namespace pliant::core
