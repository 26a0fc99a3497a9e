#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "pliant/error.hpp"
#include "pliant/layout.hpp"
#include "pliant/scene.hpp"

namespace pliant {

// These are unaligned so that a program may be compiled for other vector instructions than the library was.

/// One row of (x, y) for each node.
using Points = Eigen::Matrix<double, Eigen::Dynamic, 2, Eigen::RowMajor | Eigen::DontAlign>;
using Values = Eigen::Matrix<double, Eigen::Dynamic, 1, Eigen::DontAlign>;
/// One row for each element, with a value at each of its corners.
using CornerValues = Eigen::Matrix<double, Eigen::Dynamic, 3, Eigen::RowMajor | Eigen::DontAlign>;

/// The first two are von Mises values. The signed ones are the in-plane principal value of larger magnitude.
/// The pressure of contact is 0 but on the boundary.
enum class Field { stress, strain, signed_stress, signed_strain, contact_pressure };

/// Where a body is put and how it moves, relative to its rest shape and about its centre of mass.
struct Pose {
  Eigen::Vector2d translation = Eigen::Vector2d::Zero();  ///< m
  double angle = 0;                                       ///< rad
  Eigen::Vector2d velocity = Eigen::Vector2d::Zero();     ///< m/s
  double omega = 0;                                       ///< rad/s
};

/// A rigid piece carries its rest point X to position + deformation · (X − its centre of mass at rest).
struct RigidState {
  Eigen::Vector2d position;                                   ///< of the centre of mass, m
  double angle;                                               ///< from rest, in (−π, π]
  Eigen::Vector2d velocity;                                   ///< of the centre of mass, m/s
  double omega;                                               ///< rad/s
  Eigen::Matrix<double, 2, 2, Eigen::DontAlign> deformation;  ///< very nearly a rotation
};

/// Totals since the start or the last reset.
struct Statistics {
  std::int64_t steps = 0;
  std::int64_t unconverged_steps = 0;  ///< ran out of iterations, as only "max_iterations" and "pncg" allow
  std::int64_t iterations = 0;
  std::int64_t factorizations = 0;
  std::int64_t analyses = 0;  ///< symbolic factorisations, for new contact sparsity patterns
  std::int64_t substeps = 0;  ///< into which the steps were cut
};

/// One scene in motion. Bodies, colliders, actuators and probes are addressed by their names in the scene.
/// A call that throws has changed nothing but the solver's caches. One simulation is used by one thread at a time.
class Simulation {
 public:
  /// Everything that decides the future of a simulation, commands included.
  class Snapshot {
    friend class Simulation;
    struct Data;
    std::shared_ptr<const Data> data_;
  };

  /// Checks the scene and builds it. Throws InputError.
  explicit Simulation(const Scene& scene);
  Simulation(Simulation&&) noexcept;
  Simulation& operator=(Simulation&&) noexcept;
  ~Simulation();

  [[nodiscard]] const Layout& layout() const;

  // Time

  /// Advances by dt, past the scene's duration too. Throws SolveError, or InputError if a signal leaves its range.
  void step();
  /// Steps until the scene's duration is reached.
  void run();
  /// The most threads that a large scene may use; 0, the default, for every core. The result is the same.
  void set_threads(int count);
  /// Returns to the start, and drops every command and parameter change.
  void reset();
  [[nodiscard]] Snapshot snapshot() const;
  /// Goes back to a snapshot of this simulation; what follows repeats bit for bit.
  void restore(const Snapshot& snapshot);

  // Commands. Each replaces the scene's signal from the next step on, until it is released.

  /// `key` is the signal's key in the scene format, such as "pressure" with a number or "translation" with a vector.
  /// The layout lists each actuator's keys.
  void command(std::string_view actuator, std::string_view key, double value);
  void command(std::string_view actuator, std::string_view key, const Eigen::Vector2d& value);
  /// Gives each node of a hold its own target, in the order of Layout::Actuator::nodes.
  void set_targets(std::string_view hold, const Points& targets);
  /// Gives each node of a force actuator its own force (N/m), in the order of Layout::Actuator::nodes.
  void set_forces(std::string_view force, const Points& forces);
  /// Hands an actuator back to the scene's signals.
  void release(std::string_view actuator);
  /// Sweeps a collider's centre or origin there during the next step.
  void move_collider(std::string_view collider, const Eigen::Vector2d& position);
  /// Hands a collider back to the scene's signals.
  void release_collider(std::string_view collider);
  void set_gravity(const Eigen::Vector2d& gravity);
  /// Changes a parameter that only signals use (Layout::Parameter::live).
  void set_parameter(std::string_view name, double value);
  /// Pulls the material round a node towards a point, by a damped spring that is scaled to the body. Call it again to
  /// move the point. A grab of another node takes its place.
  void grab(std::string_view body, int node, const Eigen::Vector2d& target);
  void release_grab();

  // Placing bodies. This is immediate, and refused if it would invert an element or overlap anything.

  void set_pose(std::string_view body, const Pose& pose);
  void set_nodes(std::string_view body, const Points& positions, const Points& velocities);

  // Reading

  [[nodiscard]] double time() const;
  [[nodiscard]] Statistics statistics() const;
  /// A hash of the bits of all positions and velocities, as 16 hexadecimal digits. Every back end gives the same.
  [[nodiscard]] std::string state_hash() const;
  /// One number or [x, y].
  [[nodiscard]] Values probe(std::string_view name) const;
  /// Why present readings are not to be trusted: those of one probe, or of all. A peak may be at a singular point.
  /// Those of all also name each drive that has stalled.
  [[nodiscard]] std::vector<std::string> probe_warnings(std::string_view name = {}) const;
  [[nodiscard]] Points positions(std::string_view body) const;
  [[nodiscard]] Points velocities(std::string_view body) const;
  /// Normal and friction forces on each node, from bodies and colliders, N/m.
  [[nodiscard]] Points contact_forces(std::string_view body) const;
  /// Cauchy stress (Pa) or Green–Lagrange strain of each element, or the mean contact pressure at its pressed corners.
  [[nodiscard]] Values field(std::string_view body, Field field) const;
  /// The same, recovered to the corners of Layout::Body::triangles. It is continuous within each material.
  [[nodiscard]] CornerValues corner_field(std::string_view body, Field field) const;
  [[nodiscard]] RigidState rigid_state(std::string_view body, int piece = 0) const;
  /// A collider's centre or origin; (0, height) for the ground.
  [[nodiscard]] Eigen::Vector2d collider_position(std::string_view collider) const;
  /// The value that an actuator's signal or command had in the last step: one number or [x, y].
  [[nodiscard]] Values command_value(std::string_view actuator, std::string_view key) const;
  /// The value that one of Layout::signals, such as a state, had in the last step: one number or [x, y].
  [[nodiscard]] Values signal(std::string_view name) const;
  /// Those of all of them, one after another.
  [[nodiscard]] Values signal_values() const;

  struct Impl;  ///< Private to the library.
  explicit Simulation(std::shared_ptr<Impl> impl);
  [[nodiscard]] const std::shared_ptr<Impl>& impl() const { return impl_; }

 private:
  std::shared_ptr<Impl> impl_;  // shared with the batch that it is in, if any
};

}  // namespace pliant
