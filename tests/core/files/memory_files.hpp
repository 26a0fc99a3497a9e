#pragma once

// Files that exist only in memory.

#include <algorithm>
#include <cstring>
#include <map>
#include <string>

#include "core/scene/scenes.hpp"
#include "files/file.hpp"

namespace pliant::core {

using FileMap = std::map<std::string, std::string>;

inline OpenFile open_from(const FileMap& files) {
  return [&files](const std::string& name) {
    if (!files.contains(name)) throw InputError("no such file.");
    return File{name, files.at(name)};
  };
}

/// The bytes of numbers, on a little-endian machine.
template <class T>
std::string packed(std::initializer_list<T> values, bool big_endian = false) {
  std::string bytes;
  for (const T value : values) {
    std::string one(sizeof value, '\0');
    std::memcpy(one.data(), &value, sizeof value);
    if (big_endian) std::reverse(one.begin(), one.end());
    bytes += one;
  }
  return bytes;
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  EXPECT_NE(text.find(from), text.npos) << from;
  for (std::size_t at = 0; (at = text.find(from, at)) != text.npos; at += to.size()) text.replace(at, from.size(), to);
  return text;
}

/// Of ASCII, as Windows saves it.
inline std::string as_utf16(const std::string& text) {
  std::string wide = "\xff\xfe";
  for (const char c : replaced(text, "\n", "\r\n")) wide += {c, '\0'};
  return wide;
}

}  // namespace pliant::core
