#pragma once

#include <span>
#include <string_view>

namespace pliant {

struct Example {
  std::string_view name;  ///< the file's name in examples/, without ".json"
  std::string_view text;  ///< the scene, as written
};

/// The built-in scenes, in order of name.
std::span<const Example> gallery();

}  // namespace pliant
