#pragma once

// What the parts of Simulation share: the engine, and the checks on their arguments.

#include <array>
#include <memory>
#include <string>
#include <string_view>

#include "driver/backend.hpp"
#include "driver/engine.hpp"
#include "model/midsides.hpp"
#include "model/names.hpp"
#include "pliant/simulation.hpp"

namespace pliant {
namespace picture {
struct Stencil;
}
namespace core {

struct ContactParts {
  bool friction = true;
  bool colliders = true;
  bool bodies = true;
};
/// On each point, per metre of depth.
Vectors contact_forces(const Engine& engine, const ContactParts& parts = {});
/// At each point, for those of one body.
Array<double> contact_pressures(const Engine& engine, int body);

/// Σ weight · elastic force over the nodes, as Diff_2D_FEM's scripts differentiate it.
struct WeightedForce {
  Array<double> shares;  ///< of each triangle
  Vectors slope;         ///< by the positions
};

/// For a scene of linear triangles. `weights` has an entry for each point.
WeightedForce weighted_force(const Engine& engine, const Vectors& weights);

}  // namespace core

/// The long lists of a Layout::Body, in the form that a batch can share.
struct BodyLists {
  core::Array<Layout::Point> nodes;
  core::Array<std::array<int, 3>> triangles;
  core::Array<std::array<int, 2>> boundary;
  core::Array<int> materials;
  core::Array<int> pieces;
  core::Array<double> fill;
};

/// How to recover a field to the corners of a body's triangles.
struct CornerPlan {
  core::Recovery recovery;
  core::Array<int> samples;  ///< three for each triangle; -1 in a kinematic body
};

struct Simulation::Impl : core::Engine {
  Impl(core::CompiledScene scene, const std::shared_ptr<core::SharedCache>& cache);
  /// Another simulation, in the same state.
  Impl(const Impl& other) : Engine(other), lists(core::Pool::share_again(other.lists)) {}

  core::Array<BodyLists> lists;
  core::Array<CornerPlan> corner_plans;             ///< per body, each made when it is first wanted
  std::shared_ptr<const picture::Stencil> stencil;  ///< made for its first picture
  /// Shared with this simulation's snapshots, which fit no other.
  std::shared_ptr<const int> identity = std::make_shared<const int>();
  core::Backend* backend = nullptr;  ///< of the batch that it is in
  std::string failure;               ///< why that batch leaves it out

  /// For all but giving commands and reading the motion, since the back end may be holding the rest.
  Engine& recalled() {
    if (backend != nullptr) backend->recall({this});
    return *this;
  }
  /// The state, for reading its positions and velocities, which a back end hands over only on demand.
  const core::State& motion() {
    if (backend != nullptr) backend->fetch_motion({this});
    return state();
  }

  /// The layout without the bodies' lists.
  const Layout& summary() const { return scene().layout; }
  /// Put together when it is first wanted.
  const Layout& whole_layout();

  int body(std::string_view name) const { return core::find_named(summary().bodies, name, "body"); }
  int collider(std::string_view name) const { return core::find_named(summary().colliders, name, "collider"); }
  int actuator(std::string_view name) const { return core::find_named(summary().actuators, name, "actuator"); }
  /// The points that users see.
  core::Range nodes_of(std::string_view name) const { return core::visible_nodes(model().bodies[body(name)]); }
  core::Directory::Command command(std::string_view name, std::string_view key) const;

  /// Refuses anything but one finite row for each of `count` nodes.
  static void check_rows(const Points& rows, int count, const std::string& what);
  /// Such as `hold "base"`.
  std::string name_of_drive(int drive) const;

  /// Refuses positions that invert an element of body `index` or bend a rigid piece of it, where all the nodes
  /// concerned are `given`. Both arrays have an entry for each point.
  void check_shape(int index, const core::Vectors& x, const core::Flags& given, const std::string& what) const;

 private:
  Impl(core::Array<BodyLists> taken_lists, core::CompiledScene&& scene,
       const std::shared_ptr<core::SharedCache>& cache);

  std::unique_ptr<const Layout> whole_layout_;
};

}  // namespace pliant
