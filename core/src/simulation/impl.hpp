#pragma once

// What the parts of Simulation share: the engine, and the checks on their arguments.

#include <string>
#include <string_view>

#include "driver/engine.hpp"
#include "model/names.hpp"
#include "pliant/simulation.hpp"

namespace pliant {

struct Simulation::Impl : core::Engine {
  using Engine::Engine;

  /// Shared with this simulation's snapshots, which fit no other.
  std::shared_ptr<const int> identity = std::make_shared<const int>();

  [[nodiscard]] const Layout& layout() const { return scene().layout; }
  [[nodiscard]] int body(std::string_view name) const { return find(layout().bodies, name, "body"); }
  [[nodiscard]] int collider(std::string_view name) const { return find(layout().colliders, name, "collider"); }
  [[nodiscard]] int actuator(std::string_view name) const { return find(layout().actuators, name, "actuator"); }
  [[nodiscard]] core::Range nodes_of(std::string_view name) const { return model().bodies[body(name)].nodes; }
  [[nodiscard]] core::Directory::Command command(std::string_view name, std::string_view key) const;

  template <class Named>
  static int find(const std::vector<Named>& list, std::string_view name, const char* thing) {
    for (int i = 0; i < static_cast<int>(list.size()); ++i) {
      if (list[i].name == name) return i;
    }
    refuse_name(name, core::names_of(list), thing);
  }

  [[noreturn]] static void refuse_name(std::string_view name, const core::Words& names, const char* thing);
  /// Refuses anything but one finite row for each of `count` nodes.
  static void check_rows(const Points& rows, int count, const std::string& what);
};

/// Refuses positions that invert an element of body `index` or bend a rigid piece of it, where all the nodes concerned
/// are `given`. Both arrays have an entry for each point.
void check_shape(const core::CompiledScene& scene, int index, const core::Vectors& x, const core::Flags& given,
                 const std::string& what);

}  // namespace pliant
