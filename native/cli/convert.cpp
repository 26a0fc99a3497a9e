// The commands that convert files without simulating: import, pack and outline.

#include <algorithm>
#include <filesystem>
#include <iostream>

#include "files/inline.hpp"
#include "files/starter.hpp"
#include "files/to_mesh.hpp"
#include "load.hpp"
#include "model/compile.hpp"
#include "model/names.hpp"
#include "output/outline.hpp"
#include "quantity.hpp"
#include "saving.hpp"
#include "scene/limits.hpp"
#include "scene/wording.hpp"

namespace pliant::cli {
namespace {

namespace fs = std::filesystem;

/// The -o file, or else the standard output. An existing scene is replaced only with --overwrite.
class SceneOutput {
 public:
  explicit SceneOutput(const Options& options) : options_(options) {
    if (!options.out || *options.out == "-") return;
    file_ = output_file("-o", *options.out);
    if (!options.overwrite && is_nonempty_file(*options.out)) {
      throw InputError("-o " + *options.out + ": this file exists. Name another, or add --overwrite.");
    }
  }

  void write(const Scene& scene, const std::string& what) const {
    const std::string text = scene.to_json();
    if (text.size() > core::limits::file_bytes)
      throw InputError("the scene would be too large to read again. Use fewer elements.");
    if (file_) return save(*file_, text, what, options_);
    std::cout << text;
  }

 private:
  const Options& options_;
  std::optional<output::File> file_;
};

/// The path relative to the output's folder, against which a scene resolves file names.
std::string reference_to(const fs::path& file, const Options& options) {
  const fs::path folder =
      options.out && *options.out != "-" ? fs::absolute(*options.out).parent_path() : fs::current_path();
  return (fs::proximate(fs::absolute(file).parent_path(), folder) / file.filename())
      .lexically_normal()
      .generic_string();
}

core::StarterOptions starter_options(const Options& options, bool is_mesh) {
  const FileOptions& files = options.files;
  if (is_mesh && (files.columns || files.threshold || files.invert || files.fill_outlines)) {
    throw InputError("--columns, --threshold, --invert and --fill-outlines are for masks, and this is a mesh.");
  }
  if (files.threshold && !(*files.threshold > 0 && *files.threshold <= 1)) {
    throw InputError("--threshold must be above 0, and at most 1.");
  }
  return {{files.invert, files.fill_outlines, files.threshold},
          files.columns,
          read_length("--width", files.width),
          read_length("--scale", files.scale),
          reference_to(options.scene, options)};
}

void warn_of_import(const core::Starter& starter, const Options& options) {
  const FileOptions& files = options.files;
  const auto warn = [&](const std::string& message) { log("warning", options.scene + ": " + message); };
  for (const std::string& note : starter.notes) warn(note);
  if (starter.seems_inverted && !files.invert)
    warn("material lies all round its border. If the light part is the design, add --invert.");
  if (starter.seems_outlined && !files.fill_outlines)
    warn("it looks like a line drawing. To fill it, add --fill-outlines.");
  const std::string warning = core::length_warning(std::max(starter.size().x, starter.size().y));
  if (!warning.empty() && !files.scale)
    warn(warning + (files.width ? " Give --width a unit, as in 40mm." : " If so, add --scale 1mm."));
}

std::vector<Layout::Body> chosen_bodies(const Layout& layout, const std::vector<std::string>& names) {
  const core::Words known = core::names_of(layout.bodies);
  for (const std::string& name : names) {
    if (std::find(known.begin(), known.end(), name) != known.end()) continue;
    throw InputError("--body " + name + ": there is no such body." + core::suggestion(name, known) + " The scene has " +
                     core::list_text(known, "and") + ".");
  }
  std::vector<Layout::Body> bodies = layout.bodies;
  std::erase_if(bodies, [&](const Layout::Body& body) {
    return !names.empty() && std::find(names.begin(), names.end(), body.name) == names.end();
  });
  return bodies;
}

}  // namespace

Status import_file(const Options& options) {
  check_outputs(options, core::files_for(options.scene, ""));
  const SceneOutput out(options);
  const core::OpenFile open = core::files_in("");
  const core::File file = core::reading(options.scene, [&] { return open(options.scene); });
  const bool is_mesh = core::reading(file.name, [&] { return core::is_mesh(core::format_of(file)); });
  const core::Starter starter = core::make_starter(file, open, starter_options(options, is_mesh));
  warn_of_import(starter, options);
  out.write(starter.scene, "a body of " + quantity({starter.size().x}, "m", 4) + " by " +
                               quantity({starter.size().y}, "m", 4) + ", with " + count(starter.elements, "element") +
                               " and " + count(starter.chambers, "chamber"));
  return Status::done;
}

Status pack(const Options& options) {
  Scene scene = load_without_solver(options).scene;
  const SceneOutput out(options);
  if (options.files.mesh) {
    scene = core::with_meshes(scene);
    in_context("--mesh", [&] { core::compile(scene); });
  }
  out.write(scene, "a scene that needs no other file");
  return Status::done;
}

Status outline(const Options& options) {
  const bool is_solid = out_extension(options, {".svg", ".stl"}) == ".stl";
  if (!is_solid && options.files.depth) throw InputError("--depth is for an .stl file, and an .svg is flat.");
  const std::optional<double> given = read_length("--depth", options.files.depth);
  if (given > 2) log("warning", "--depth is " + quantity({*given}, "m") + ". For millimetres, write as in 10mm.");
  const output::File file = output_file("-o", *options.out);
  const Layout layout = load_without_solver(options).layout;
  if (given && layout.axisymmetric)
    throw InputError("--depth is for a plane scene, and this one is turned about its axis.");
  const double depth = given.value_or(layout.depth > 0 ? layout.depth : 0.01);
  const std::vector<Layout::Body> bodies = chosen_bodies(layout, options.files.bodies);
  for (const Layout::Body& body : bodies) {
    if (const int hinges = output::count_hinges(body)) {
      log("warning", core::in_quotes(body.name) + " is parted at " + count(hinges, "place") +
                         " where its material meets only at a corner.");
    }
  }
  if (is_solid && layout.axisymmetric) {
    save(file, output::revolved_stl(bodies), "a solid of revolution, in millimetres", options);
  } else if (is_solid) {
    save(file, output::extruded_stl(bodies, depth), "a solid " + quantity({depth}, "m") + " deep, in millimetres",
         options);
  } else {
    save(file, output::outline_svg(bodies, layout.title), "an outline at true size", options);
  }
  return Status::done;
}

}  // namespace pliant::cli
