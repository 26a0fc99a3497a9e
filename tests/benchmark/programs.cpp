#include "programs.hpp"

#include <cstdio>
#include <cstdlib>

namespace pliant::bench {

std::optional<double> Output::number_at(const std::string& key) const {
  const size_t at = text.find('"' + key + "\":");
  if (!succeeded || at == std::string::npos) return std::nullopt;
  return std::strtod(text.c_str() + at + key.size() + 3, nullptr);
}

std::string Output::text_at(const std::string& key) const {
  const std::string opening = '"' + key + "\": \"";
  const size_t at = text.find(opening);
  if (at == std::string::npos) return "";
  const size_t first = at + opening.size();
  return text.substr(first, text.find('"', first) - first);
}

std::string shell_word(const std::string& text) {
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return word + "'";
}

Output run_program(const std::string& command) {
  Output output;
  FILE* pipe = popen((command + " 2>/dev/null").c_str(), "r");
  if (pipe == nullptr) return output;
  for (int c = std::fgetc(pipe); c != EOF; c = std::fgetc(pipe)) output.text += static_cast<char>(c);
  output.succeeded = pclose(pipe) == 0;
  return output;
}

bool show_program(const std::string& command) {
  const Output output = run_program(command);
  std::fputs(output.text.c_str(), stdout);
  return output.succeeded;
}

}  // namespace pliant::bench
