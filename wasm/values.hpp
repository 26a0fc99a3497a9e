#pragma once

// C++ values as JavaScript ones. Everything is copied, so that nothing dangles when the memory grows.

#include <emscripten/val.h>

#include <cstddef>
#include <initializer_list>
#include <utility>

#include "picture/picture.hpp"
#include "pliant/simulation.hpp"

namespace pliant::wasm {

using emscripten::val;

[[gnu::noinline]] inline val object(std::initializer_list<std::pair<const char*, val>> members) {
  val result = val::object();
  for (const auto& [key, value] : members) result.set(key, value);
  return result;
}

/// A Float64Array or an Int32Array.
template <class Number>
[[gnu::noinline]] val typed_array(const Number* data, std::size_t count) {
  return val(emscripten::typed_memory_view(count, data)).call<val>("slice");
}

val to_js(const Layout& layout);
/// Without fields.
val to_js(const picture::Picture& picture);
val picture_of(const Simulation& simulation, bool as_built);
val skins_of(const Simulation& simulation);
val look();

}  // namespace pliant::wasm
