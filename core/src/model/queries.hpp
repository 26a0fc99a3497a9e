#pragma once

// What an editor asks about one part of a scene. The rest of the scene may be missing, or have mistakes.

#include <optional>
#include <string_view>
#include <vector>

#include "model/builder.hpp"

namespace pliant::core {

/// None is live, since nothing is built.
std::vector<Layout::Parameter> parameters_of(const Scene& scene);

/// A member of the scene's "signals" at `steps + 1` even times, with no readings and the states as they start. It must
/// suit the unit, if one is given.
std::vector<double> sample_signal(const Scene& scene, std::string_view name, std::optional<std::string_view> unit,
                                  double duration, int steps);

/// The first body of a scene, meshed and numbered as in a run.
class BodyQuery {
 public:
  explicit BodyQuery(Scene scene);

  /// It has only the bodies.
  [[nodiscard]] const Layout& layout() const { return builder_.layout; }
  /// The point that its pose turns it about.
  [[nodiscard]] Vec2 pivot() const;
  /// The "nodes" or the "elements" that a selection picks, which is given as JSON.
  std::vector<int> select(std::string_view kind, std::string_view selection);

 private:
  Scene scene_;
  TapedModel taped_;
  ModelBuilder builder_;
};

}  // namespace pliant::core
