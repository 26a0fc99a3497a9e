#pragma once

#include <functional>

#include "commands.hpp"
#include "output/file.hpp"
#include "render/drawing.hpp"

namespace pliant::cli {

/// The -o files of a fit: what it has found as JSON, and its figure.
class FitOutputs {
 public:
  /// Before the fit, which may be long. Throws InputError. The options must outlive it.
  explicit FitOutputs(const Options& options);

  void write(const std::string& json, const std::function<render::Drawing()>& draw) const;

 private:
  const Options& options_;
  std::vector<output::File> files_;
};

}  // namespace pliant::cli
