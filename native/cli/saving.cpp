#include "saving.hpp"

#include <algorithm>
#include <iostream>

#include "failure.hpp"
#include "files/file.hpp"
#include "files/starter.hpp"
#include "output/vtk.hpp"
#include "pliant/optimize.hpp"
#include "scene/limits.hpp"
#include "scene/wording.hpp"
#include "terminal.hpp"

namespace pliant::cli {
namespace {

struct Output {
  std::string option;  ///< with its value
  std::filesystem::path path;
  bool is_series = false;  ///< the folder of --vtk

  [[nodiscard]] bool replaces(const std::filesystem::path& file) const {
    return is_series ? output::VtkSeries::replaces(path, file) : core::is_same_file(path, file);
  }
};

std::vector<Output> outputs_of(const Options& options) {
  std::vector<Output> outputs;
  const auto add_file = [&](const std::string& option, const std::optional<std::string>& name) {
    if (name) outputs.push_back({option + " " + *name, *name == "-" ? "/dev/stdout" : *name});
  };
  add_file("--out", options.out);
  for (const std::string& name : options.fit.outputs) add_file("--out", name);
  add_file("--csv", options.files.csv);
  add_file("--history", options.search.history);
  if (options.search.history && options.fill) {
    outputs.push_back(
        {"--history " + *options.search.history + ", with its .gradients", gradients_beside(*options.search.history)});
  }
  if (options.files.vtk) outputs.push_back({"--vtk " + *options.files.vtk, *options.files.vtk, /*is_series=*/true});
  return outputs;
}

/// For a scene that failed to load: loading stopped at the error, so the file names are taken from the text.
core::Paths files_of_faulty(const std::filesystem::path& file) {
  core::Origin origin{file};
  if (!is_nonempty_file(file)) return origin.all();
  try {
    const Scene unread = Scene::parse(core::read_bytes(file, core::limits::file_bytes));
    origin.named = core::files_named_in(unread, file.parent_path());
  } catch (const InputError&) {
    return {file};
  }
  return origin.all();
}

}  // namespace

void check_outputs(const Options& options, core::Paths inputs) {
  if (options.table) inputs.emplace_back(*options.table == "-" ? "/dev/stdin" : *options.table);
  for (const std::string& file : options.fit.files) inputs.emplace_back(file == "-" ? "/dev/stdin" : file);
  if (options.files.values) inputs.emplace_back(*options.files.values);
  const std::vector<Output> outputs = outputs_of(options);
  for (auto output = outputs.begin(); output != outputs.end(); ++output) {
    for (const std::filesystem::path& input : inputs) {
      if (!output->replaces(input)) continue;
      throw InputError(output->option + (output->is_series
                                             ? ": the series would replace " + input.filename().string() +
                                                   ", and the command reads this file. Name another folder."
                                             : ": the command reads this file. Name another to write."));
    }
    for (auto earlier = outputs.begin(); earlier != output; ++earlier) {
      if (!output->replaces(earlier->path) && !earlier->replaces(output->path)) continue;
      throw InputError(earlier->option + " and " + output->option + " would write one file. Give each its own.");
    }
  }
}

core::Paths files_of(const std::vector<study::Source>& sources) {
  core::Paths files;
  for (const study::Source& source : sources) {
    const core::Paths own = source.fault.empty() ? core::origin_of(source.scene).all() : files_of_faulty(source.name);
    files.insert(files.end(), own.begin(), own.end());
  }
  return files;
}

bool is_nonempty_file(const std::filesystem::path& file) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(file, ignored) && !std::filesystem::is_empty(file, ignored);
}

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
    print_json({{"file", *options.out}, {"bytes", bytes.size()}});
  } else {
    std::cerr << "Wrote " << printable(*options.out) << ": " << what << ".\n";
  }
}

std::optional<double> read_length(const std::string& option, const std::optional<std::string>& text) {
  if (!text) return {};
  return in_context(option + " " + *text, [&] { return core::read_length(*text); });
}

}  // namespace pliant::cli
