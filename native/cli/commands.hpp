#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "file_options.hpp"
#include "server/limits.hpp"

namespace pliant::cli {

/// The program's exit status.
enum class Status { done = 0, broken = 1, bad_input = 2, failed_solve = 3, interrupted = 130 };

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

  /// A search also has `out`, `resume` and `overwrite`.
  struct Optimizer {
    std::optional<std::string> minimize;
    std::optional<std::string> maximize;
    std::vector<std::string> vary;  ///< each NAME or NAME=MIN:MAX
    std::optional<std::string> fill;
    std::optional<std::string> volume;
    std::optional<std::string> radius;
    std::string method = "auto";
    int evaluations = 0;  ///< 0: the method's default
    int population = 0;
    std::uint32_t seed = 1;
    std::optional<std::string> history;
  } search;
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
Status converge(const Options& options);
Status examples(const Options& options);

}  // namespace pliant::cli
