#pragma once

// What the tests of scenes and of their compilation share.

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "model/compile.hpp"
#include "pliant/error.hpp"

namespace pliant::core {

/// A file, by its path from the project's root.
std::string project_file(const std::string& path);

/// JSON with single quotes, which C++ strings take more kindly, turned into the real thing.
std::string json(std::string text);

/// A scene of one body "b": 8 × 4 pixels of 1 mm, with its lower left corner at the origin. `changes` are members of
/// the scene, and `body` of that body, in single quotes; they are merged in, and null removes a key.
Scene block(const std::string& changes = "", const std::string& body = "");

/// What the InputError of a call says; empty if there is none.
template <class Call>
std::string complaint_of(const Call& call) {
  try {
    call();
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

template <class T>
std::vector<T> slice(const Array<T>& array, Range range) {
  return {array.begin() + range.first, array.begin() + range.end()};
}

}  // namespace pliant::core
