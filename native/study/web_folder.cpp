#include "study/web_folder.hpp"

#include <cstdlib>
#include <string>

#include "pliant/error.hpp"

namespace pliant::study {

std::optional<std::filesystem::path> web_folder() {
  std::error_code ignored;
  const auto holds_page = [&](const std::filesystem::path& folder) {
    return std::filesystem::is_regular_file(folder / "index.html", ignored);
  };
  if (const char* named = std::getenv("PLIANT_WEB"); named && *named) {
    if (holds_page(named)) return named;
    throw InputError("PLIANT_WEB is \"" + std::string(named) +
                     "\", which has no index.html. Set it to a copy of web/dist.");
  }
  // The program is installed, or in build/bin, or in a folder such as build/sanitize/bin.
  const std::filesystem::path bin = std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();
  for (const char* place : {"../share/pliant/web", "../../web/dist", "../../../web/dist"}) {
    if (!bin.empty() && holds_page(bin / place)) return (bin / place).lexically_normal();
  }
  return std::nullopt;
}

}  // namespace pliant::study
