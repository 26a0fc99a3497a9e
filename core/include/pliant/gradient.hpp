#pragma once

#include <Eigen/Core>
#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "pliant/simulation.hpp"

namespace pliant {

/// A number that scores a run: an expression of parameters and final probe values, such as "curl" or "tip.y / T".
/// `mean(…)` averages over the steps; inside it, `t`, named signals and probes have each step's value.
class Objective {
 public:
  /// Throws InputError if the expression does not suit this simulation's scene.
  Objective(const Simulation& simulation, std::string_view expression);

  /// Whether it has a `mean`, and so must observe every step.
  [[nodiscard]] bool averages() const;
  /// Adds the step that the simulation has just taken to the means.
  void observe(const Simulation& simulation);
  [[nodiscard]] double value(const Simulation& simulation) const;

  struct Formula;  ///< Private to the library.

 private:
  std::shared_ptr<const Formula> formula_;
  std::vector<double> sums_;
  int observed_ = 0;
};

/// Adjoint seeds: the derivatives of a loss that the caller computes. Steps count from 1, and step 0 is the start.
struct Seeds {
  struct OfPositions {
    int step = 0;
    std::string body;
    Points weights;  ///< a row for each node
  };
  struct OfProbe {
    int step = 1;
    std::string probe;
    Values weights;  ///< one number or [x, y]
  };

  std::vector<OfPositions> positions;
  std::vector<OfProbe> probes;
};

struct Gradient {
  /// A row for each step, with one number or [x, y].
  using Series = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor | Eigen::DontAlign>;

  double value = 0;  ///< of the objective; 0 if there are only seeds
  std::map<std::string, double> parameters;
  /// The other parameters, each with a sentence on why it has no derivative.
  std::map<std::string, std::string> refused;
  /// For each soft body, a value for each element.
  std::map<std::string, Values> fill;
  std::map<std::string, Values> e_scale;
  /// By actuator and key, for whatever has been commanded; a step without the command has 0. A collider's key is
  /// "position". Per-node commands are "targets" and "forces", with x and y of each node in turn.
  std::map<std::string, std::map<std::string, Series>> commands;
};

/// A run that records its steps, so that the adjoint method can differentiate it (docs/gradients.md).
class Rollout {
 public:
  /// Called with the number of steps left in the backward pass. It may throw, to cancel.
  using Progress = std::function<void(int steps_left)>;

  /// A run whose positions outgrow `memory` bytes keeps checkpoints, and recomputes steps in the backward pass.
  explicit Rollout(const Scene& scene, std::size_t memory = std::size_t{64} << 20);
  Rollout(Rollout&&) noexcept;
  Rollout& operator=(Rollout&&) noexcept;
  ~Rollout();

  /// For reading and commands. Stepping, placing, resetting or grabbing it directly invalidates the rollout.
  [[nodiscard]] Simulation& simulation();

  void step();
  /// Steps until the scene's duration is reached.
  void run();

  /// These differentiate the steps so far, and may be called again. They throw InputError for an objective that has no
  /// derivative, and SolveError for a run that has none.
  [[nodiscard]] Gradient gradient(std::string_view objective, const Progress& progress = {});
  [[nodiscard]] Gradient gradient(const Seeds& seeds, const Progress& progress = {});

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace pliant
