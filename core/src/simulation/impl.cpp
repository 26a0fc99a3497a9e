#include "simulation/impl.hpp"

#include <utility>

namespace pliant {

using namespace core;

namespace {

template <class T>
Array<T> taken(std::vector<T>& list) {
  return std::exchange(list, {});
}

template <class T>
std::vector<T> listed(const Array<T>& array) {
  return {array.begin(), array.end()};
}

Array<BodyLists> take_lists(Layout& layout) {
  std::vector<BodyLists> lists;
  lists.reserve(layout.bodies.size());
  for (Layout::Body& body : layout.bodies) {
    lists.push_back({taken(body.nodes), taken(body.triangles), taken(body.boundary), taken(body.materials),
                     taken(body.pieces), taken(body.fill)});
  }
  return lists;
}

}  // namespace

Simulation::Impl::Impl(CompiledScene scene, const std::shared_ptr<SharedCache>& cache)
    : Impl(take_lists(scene.layout), std::move(scene), cache) {}

Simulation::Impl::Impl(Array<BodyLists> taken_lists, CompiledScene&& scene, const std::shared_ptr<SharedCache>& cache)
    : Engine(std::move(scene), cache),
      lists(is_in_batch() ? cache->pool().share(std::move(taken_lists)) : std::move(taken_lists)) {}

std::string Simulation::Impl::name_of_drive(int drive) const {
  const int hold = scene().directory.actuator_of_drive(drive);
  if (hold >= 0) return "hold " + in_quotes(summary().actuators[hold].name);
  return "collider " + in_quotes(summary().colliders[drive].name);  // their drives come first
}

const Layout& Simulation::Impl::whole_layout() {
  if (whole_layout_) return *whole_layout_;
  auto whole = std::make_unique<Layout>(summary());
  for (int b = 0; b < lists.size(); ++b) {
    Layout::Body& body = whole->bodies[b];
    body.nodes = listed(lists[b].nodes);
    body.triangles = listed(lists[b].triangles);
    body.boundary = listed(lists[b].boundary);
    body.materials = listed(lists[b].materials);
    body.pieces = listed(lists[b].pieces);
    body.fill = listed(lists[b].fill);
  }
  whole_layout_ = std::move(whole);
  return *whole_layout_;
}

void Simulation::Impl::check_rows(const Points& rows, int count, const std::string& what) {
  if (rows.rows() != count) {
    throw InputError(what + " need " + std::to_string(count) + " rows, one for each node, but have " +
                     std::to_string(rows.rows()) + ".");
  }
  for (int i = 0; i < count; ++i) {
    if (is_finite(Vec2{rows(i, 0), rows(i, 1)})) continue;
    throw InputError(what + " must be finite, but row " + std::to_string(i) + " is not.");
  }
}

Directory::Command Simulation::Impl::command(std::string_view name, std::string_view key) const {
  const int index = actuator(name);
  const Words keys(summary().actuators[index].commands.begin(), summary().actuators[index].commands.end());
  const int found = index_of(key, keys);
  if (found < 0) {
    throw InputError("actuator " + in_quotes(name) + " has no " + in_quotes(key) + "." + suggestion(key, keys) +
                     " It takes " + (keys.empty() ? "no command" : list_text(keys)) + ".");
  }
  return scene().directory.actuators[index].commands[found];
}

}  // namespace pliant
