#include "spelling.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>

namespace pliant::cli {
namespace {

/// Levenshtein's distance to a lower-case name, whatever the word's case.
std::size_t distance(std::string_view word, std::string_view name) {
  std::vector<std::size_t> row(name.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const unsigned char letter : word) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (std::tolower(letter) == name[i - 1] ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

std::string did_you_mean(std::string_view word, const std::vector<std::string>& names) {
  const std::size_t near = 2;
  std::size_t least = std::max(near, word.size() / 3) + 1;
  std::string sentence;
  for (const std::string& name : names) {
    const bool is_part = word.size() > near && name.find(word) != std::string::npos;
    const std::size_t edits = is_part ? 1 : distance(word, name);
    if (edits < least) {
      least = edits;
      sentence = " Did you mean \"" + name + "\"?";
    }
  }
  return sentence;
}

}  // namespace pliant::cli
