#pragma once

#include <span>
#include <string_view>

namespace pliant {

struct Example {
  std::string_view name;  ///< the file's path in examples/, without ".json"; a folder there is a set of designs
  std::string_view text;  ///< the scene, as written
};

/// The built-in scenes, in order of name.
std::span<const Example> gallery();

}  // namespace pliant
