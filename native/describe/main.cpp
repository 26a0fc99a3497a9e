// Usage: pliant_describe write|check ROOT

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>

#include "describe.hpp"

namespace pliant::describe {

std::string wrapped(std::string line, const std::string& indent) {
  std::string text;
  while (line.size() > 120) {
    const std::size_t space = line.rfind(' ', 120);
    text += line.substr(0, space) + '\n';
    line.replace(0, space + 1, indent);
  }
  return text + line + '\n';
}

std::string in_pascal_case(std::string_view name) {
  std::string letters;
  for (std::size_t i = 0; i < name.size(); ++i) {
    if (name[i] != '_') letters += i == 0 || name[i - 1] == '_' ? static_cast<char>(std::toupper(name[i])) : name[i];
  }
  return letters;
}

}  // namespace pliant::describe

int main(int count, char** words) try {
  using namespace pliant::describe;
  if (count != 3) return 2;
  const bool writes = std::string_view(words[1]) == "write";
  const std::pair<const char*, std::string> files[] = {{"docs/scene.schema.json", json_schema()},
                                                       {"core/include/pliant/definitions.hpp", cpp_definitions()},
                                                       {"core/src/scene/definitions.inc", cpp_member_lists()},
                                                       {"web/src/design/scene-types.ts", typescript_types()},
                                                       {"web/src/math/multiples.ts", typescript_multiples()}};
  int status = 0;
  for (const auto& [name, text] : files) {
    const std::filesystem::path file = std::filesystem::path(words[2]) / name;
    std::ostringstream present;
    present << std::ifstream(file).rdbuf();
    if (present.str() == text) continue;
    const bool is_written = writes && (std::ofstream(file) << text).flush();
    std::cout << name << (is_written ? " is rewritten.\n" : " is out of date. Run ./run describe.\n");
    status = is_written ? status : 1;
  }
  return status;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
