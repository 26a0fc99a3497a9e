#include "saving.hpp"

#include <algorithm>
#include <iostream>
#include <nlohmann/json.hpp>

#include "failure.hpp"
#include "files/file.hpp"
#include "files/starter.hpp"
#include "scene/wording.hpp"
#include "terminal.hpp"

namespace pliant::cli {

output::File output_file(const std::string& option, const std::string& name) {
  return in_context(option + " " + name, [&] { return output::File(name == "-" ? "/dev/stdout" : name); });
}

std::string out_extension(const Options& options, const std::vector<std::string>& known) {
  std::string extension = core::extension_of(*options.out);
  if (std::find(known.begin(), known.end(), extension) != known.end()) return extension;
  throw InputError("-o " + *options.out + ": the name chooses the format, so end it in " +
                   core::list_text({known.begin(), known.end()}) + ".");
}

void save(const output::File& file, const std::string& bytes, const std::string& what, const Options& options) {
  file.write(bytes);
  if (options.json) {
    const nlohmann::ordered_json summary = {{"file", *options.out}, {"bytes", bytes.size()}};
    std::cout << summary.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace) << '\n';
  } else {
    std::cerr << "Wrote " << printable(*options.out) << ": " << what << ".\n";
  }
}

std::optional<double> read_length(const std::string& option, const std::optional<std::string>& text) {
  if (!text) return {};
  return in_context(option + " " + *text, [&] { return core::read_length(*text); });
}

}  // namespace pliant::cli
