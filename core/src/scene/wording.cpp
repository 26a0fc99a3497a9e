#include "scene/wording.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <utility>

#include "math/elementary.hpp"
#include "scene/encoding.hpp"

namespace pliant::core {
namespace {

constexpr std::size_t longest_quotation = 120;
constexpr std::size_t longest_list = 24;

std::string lower_case(std::string_view word) {
  std::string lower(word);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

/// The restricted Damerau–Levenshtein distance: insertions, deletions, substitutions and adjacent transpositions.
std::size_t edit_distance(const std::string& a, const std::string& b) {
  std::vector<std::vector<std::size_t>> d(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      if (i == 0 || j == 0) {
        d[i][j] = i + j;
        continue;
      }
      d[i][j] = std::min({d[i - 1][j] + 1, d[i][j - 1] + 1, d[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) d[i][j] = min(d[i][j], d[i - 2][j - 2] + 1);
    }
  }
  return d.back().back();
}

/// What people write, and the format's word for it.
constexpr std::pair<std::string_view, std::string_view> synonyms[] = {
    {"friction", "mu"},  {"young", "E"},        {"youngs_modulus", "E"}, {"modulus", "E"},       {"poisson", "nu"},
    {"rho", "density"},  {"timestep", "dt"},    {"time_step", "dt"},     {"time", "duration"},   {"time", "t"},
    {"type", "kind"},    {"type", "shape"},     {"kind", "type"},        {"position", "center"}, {"circle", "disc"},
    {"floor", "ground"}, {"rectangle", "box"},  {"cable", "tendon"},     {"clamp", "hold"},      {"muscle", "active"},
    {"ln", "log"},       {"version", "pliant"}, {"static", "kinematic"}, {"faces", "triangles"}, {"k", "stiffness"},
};

}  // namespace

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty() && shown.size() < longest_quotation) {
    const Character next = first_character(text);
    if (next.code < 0x20 || (next.code >= 0x7f && next.code < 0xa0) || !next.valid) {
      constexpr std::string_view digits = "0123456789abcdef";
      shown += {'\\', 'x', digits[next.code / 16], digits[next.code % 16]};
    } else {
      shown += text.substr(0, next.bytes);
    }
    text.remove_prefix(next.bytes);
  }
  return text.empty() ? shown : shown + "…";
}

std::string in_quotes(std::string_view text) { return '"' + printable(text) + '"'; }

std::string number_text(double value, int digits) {
  if (!is_finite(value)) return value > 0 ? "infinity" : value < 0 ? "-infinity" : "not a number";
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%.*g", digits, value + 0.0);  // adding 0 turns −0 into 0
  std::replace(text.begin(), text.end(), ',', '.');                      // whatever the program's locale
  return text.data();
}

std::string count_text(double count) {
  if (!(count >= 0 && count < 1e15)) return number_text(count);
  std::string text = number_text(std::nearbyint(count), 15);
  for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, ",");
  return text;
}

std::string list_text(const Words& words, std::string_view conjunction) {
  std::string text;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i == longest_list) return text + ", …";
    if (i > 0) text += i + 1 < words.size() ? ", " : " " + std::string(conjunction) + " ";
    text += in_quotes(words[i]);
  }
  return text;
}

std::string suggestion(std::string_view word, const Words& known) {
  const std::string typed = lower_case(word.substr(0, longest_quotation));
  const std::size_t too_far = typed.size() / 2 + 1;
  std::size_t least = too_far;
  std::string_view nearest;
  for (const std::string_view candidate : known) {
    const std::string other = lower_case(candidate.substr(0, longest_quotation));
    std::size_t distance = edit_distance(typed, other);
    const bool is_part = typed.find(other) != std::string::npos || other.find(typed) != std::string::npos;
    if (is_part && min(typed.size(), other.size()) >= 3) distance = min(distance, too_far - 1);
    for (const auto& [written, meant] : synonyms) {
      if (typed == written && candidate == meant) distance = 0;
    }
    if (distance < least) {
      least = distance;
      nearest = candidate;
    }
  }
  return least < too_far ? " Did you mean " + in_quotes(nearest) + "?" : "";
}

}  // namespace pliant::core
