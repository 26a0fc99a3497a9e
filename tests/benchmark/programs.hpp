#pragma once

// Running other programs, which print their figures as JSON.

#include <optional>
#include <string>

namespace pliant::bench {

struct Output {
  bool succeeded = false;
  std::string text;

  /// Nothing if the program failed.
  [[nodiscard]] std::optional<double> number_at(const std::string& key) const;
  [[nodiscard]] std::string text_at(const std::string& key) const;
};

std::string shell_word(const std::string& text);
Output run_program(const std::string& command);
/// For one that prints a table of its own. Returns whether it succeeded.
bool show_program(const std::string& command);

}  // namespace pliant::bench
