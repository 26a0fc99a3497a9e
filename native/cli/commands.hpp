#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "server/settings.hpp"

namespace pliant::cli {

/// The program's exit status.
enum class Status { done = 0, broken = 1, bad_input = 2, failed_solve = 3, interrupted = 130 };

/// The command line's options for input and output files.
struct FileOptions {
  // Of a run
  std::optional<std::string> csv;
  std::optional<std::string> vtk;
  std::optional<int> every;

  // Of an import
  std::optional<std::string> width;  ///< of a figure too
  std::optional<std::string> scale;
  std::optional<int> columns;  ///< of a figure's panels too
  std::optional<double> threshold;
  bool invert = false;
  bool fill_outlines = false;

  bool mesh = false;  ///< pack: turn pixels into meshes; render: show the elements

  // Of an outline
  std::optional<std::string> depth;
  std::vector<std::string> bodies;

  // Of a figure
  std::optional<std::string> field;
  std::optional<std::string> values;
  std::optional<std::string> label;
  std::optional<std::string> map;
  std::optional<std::string> limits;
  std::optional<std::string> bounds;
  std::optional<std::string> title;
  std::optional<std::string> height;
  std::vector<std::string> captions;
  std::vector<std::string> times;
  std::vector<std::string> plots;
  std::vector<std::string> hidden;
  std::optional<int> dpi;
  int frames = 60;
  double fps = 20;
  int colours = 255;
  bool forces = false;
  bool rest = false;
  bool dark = false;

  bool no_browser = false;
};

/// The parsed command line. Values stay text, because the core reads their expressions and units.
struct Options {
  std::string scene;                    ///< a file, or the name of an example
  std::vector<std::string> parameters;  ///< each NAME=VALUE
  std::optional<std::string> dt;
  std::optional<std::string> duration;
  std::optional<std::string> solver;
  std::string backend = "auto";
  int threads = 0;  ///< 0: one for each core
  bool json = false;

  // Of a gradient
  std::string objective;
  std::optional<std::string> fill;  ///< a body
  bool check = false;
  double check_step = 1e-5;  ///< relative to each parameter's value

  // Of a batch
  std::vector<std::string> scenes;  ///< files, folders and examples
  std::vector<std::string> sweeps;  ///< each NAME=FROM:TO:COUNT
  std::optional<std::string> table;
  std::optional<std::string> out;
  bool resume = false;
  bool overwrite = false;

  FileOptions files;

  // Of a server
  std::string host = "127.0.0.1";
  std::optional<int> port;
  std::optional<std::string> data;
  std::optional<std::string> token;
  std::vector<std::string> allowed_origins;
  std::vector<std::string> allowed_hosts;
  server::Limits limits;

  /// A search also has `fill`, `out`, `resume` and `overwrite`.
  struct Optimizer {
    std::optional<std::string> minimize;
    std::optional<std::string> maximize;
    std::vector<std::string> vary;  ///< each NAME or NAME=MIN:MAX
    std::optional<std::string> volume;
    std::optional<std::string> radius;
    std::string method = "auto";
    int evaluations = 0;  ///< 0: the method's default
    int population = 0;
    std::uint32_t seed = 1;
    std::optional<std::string> history;
  } search;

  /// A fit also has `search.vary` and `overwrite`.
  struct Fit {
    std::vector<std::string> files;
    std::vector<std::vector<std::string>> own_maps;  ///< for each file, from --with
    std::vector<std::string> maps;                   ///< each NAME=EXPRESSION
    std::vector<std::string> ignored;
    std::vector<std::string> each;  ///< as `vary`
    std::string from = "0";
    std::vector<std::string> outputs;
  } fit;

  /// It also has `fit.outputs` and `overwrite`.
  struct MaterialFit {
    std::array<std::vector<std::string>, 3> files;  ///< uniaxial, pure shear and biaxial
    std::string model = "ogden";
    int terms = 0;  ///< 0: the model's most
  } material_fit;

  /// Their figure has `out`, and some of `files`.
  struct OfModes {
    int count = 6;
    bool buckling = false;
    bool shapes = false;
  } modes;
};

/// A command prints its result and returns the exit status. It throws if it has no result at all.
using Command = Status (*)(const Options&);

Status check(const Options& options);
Status run(const Options& options);
Status batch(const Options& options);
Status serve(const Options& options);
Status grad(const Options& options);
Status import_file(const Options& options);
Status pack(const Options& options);
Status render_figure(const Options& options);
Status outline(const Options& options);
Status view(const Options& options);
Status export_page(const Options& options);
Status optimize(const Options& given);
Status fit(const Options& options);
Status fit_material(const Options& options);
Status converge(const Options& options);
Status modes(const Options& options);
Status examples(const Options& options);

/// Parses the arguments after the program's name, and runs the command or prints its help. Throws InputError.
Status dispatch(const std::vector<std::string>& arguments);

}  // namespace pliant::cli
