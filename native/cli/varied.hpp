#pragma once

// The words after --vary.

#include <string>
#include <vector>

#include "pliant/layout.hpp"
#include "pliant/scene.hpp"

namespace pliant::cli {

/// With lists such as "E,nu" taken apart.
std::vector<std::string> varied_words(const std::vector<std::string>& arguments);

/// The parameter of NAME, or of NAME=MIN:MAX with that range in place of its own. Throws InputError, after `context`.
Layout::Parameter read_varied(const std::string& context, std::string_view word, const Scene& scene,
                              const Layout& layout);

}  // namespace pliant::cli
