#include <filesystem>

#include "files/file.hpp"
#include "load.hpp"
#include "saving.hpp"
#include "study/web_folder.hpp"

namespace pliant::cli {
namespace {

/// The template page, which embeds the whole simulator, and the placeholder in it.
constexpr auto standalone_page = "embed/standalone.html";
constexpr std::string_view empty_element = "<pliant-scene></pliant-scene>";

/// JSON has a "<" only in strings. Escaped, none can end the script that holds it.
std::string element_with(const std::string& json) {
  std::string element = "<pliant-scene autoplay loop drag><script type=\"application/json\">\n";
  for (const char letter : json) element += letter == '<' ? std::string("\\u003c") : std::string(1, letter);
  return element + "</script></pliant-scene>";
}

std::string page_with(const Scene& scene, const Options& options) {
  const std::optional<std::filesystem::path> folder = study::web_folder();
  const bool is_built = folder && std::filesystem::exists(*folder / standalone_page);
  std::string page = is_built ? core::read_bytes(*folder / standalone_page) : "";
  const std::size_t place = page.find(empty_element);
  if (place == std::string::npos) {
    throw InputError("export needs the built web page. Make it with ./run build, or set PLIANT_WEB to a web/dist.");
  }
  check_outputs(options, {*folder / standalone_page});
  return page.replace(place, empty_element.size(), element_with(scene.to_json()));
}

}  // namespace

Status export_page(const Options& options) {
  out_extension(options, {".html", ".htm"});
  const output::File file = output_file("-o", *options.out);
  save(file, page_with(load(options).scene, options), "a live demo that needs no server and no network", options);
  return Status::done;
}

}  // namespace pliant::cli
