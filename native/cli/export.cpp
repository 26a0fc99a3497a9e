#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "commands.hpp"
#include "failure.hpp"
#include "load.hpp"
#include "study/result_file.hpp"
#include "study/web_folder.hpp"
#include "terminal.hpp"

namespace pliant::cli {
namespace {

/// The page that holds the whole simulator, and this in the place of a demo.
constexpr auto standalone_page = "embed/standalone.html";
constexpr std::string_view empty_element = "<pliant-scene></pliant-scene>";

/// JSON has a "<" only in strings. Escaped, none can end the script that holds it.
std::string element_with(const std::string& json) {
  std::string element = "<pliant-scene autoplay loop drag><script type=\"application/json\">\n";
  for (const char letter : json) element += letter == '<' ? std::string("\\u003c") : std::string(1, letter);
  return element + "</script></pliant-scene>";
}

std::string page_with(const Scene& scene) {
  const std::optional<std::filesystem::path> folder = study::web_folder();
  const bool is_built = folder && std::filesystem::exists(*folder / standalone_page);
  std::string page = is_built ? study::read_bytes(*folder / standalone_page) : "";
  const std::size_t place = page.find(empty_element);
  if (place == std::string::npos) {
    throw InputError("export needs the built web page. Make it with ./run build, or set PLIANT_WEB to a web/dist.");
  }
  return page.replace(place, empty_element.size(), element_with(scene.to_json()));
}

void write_whole(const std::string& name, const std::string& text) {
  const std::string draft = name + "." + std::to_string(getpid()) + ".tmp";
  std::ofstream file(draft, std::ios::binary);
  file << text;
  file.close();
  if (file && std::rename(draft.c_str(), name.c_str()) == 0) return;
  const std::string cause = std::strerror(errno);
  std::error_code ignored;
  std::filesystem::remove(draft, ignored);
  throw Error(name + " could not be written: " + cause + ".");
}

}  // namespace

Status export_page(const Options& options) {
  const std::string name = options.out.value_or("");
  if (!name.ends_with(".html") && !name.ends_with(".htm")) {
    throw InputError("-o " + name + ": export writes a web page, so the name must end in .html.");
  }
  write_whole(name, page_with(load(options).scene));
  std::cout << "Wrote " << printable(name) << ". It opens in a browser, with no server and no network.\n";
  return Status::done;
}

}  // namespace pliant::cli
