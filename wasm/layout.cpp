#include <array>
#include <optional>
#include <string>
#include <vector>

#include "scene/units.hpp"
#include "values.hpp"

namespace pliant::wasm {
namespace {

val convert(double number) { return val(number); }
val convert(const std::string& text) { return val(text); }
val convert(const std::vector<int>& indices) { return typed_array(indices.data(), indices.size()); }

/// Points, triangles and edges become one flat typed array.
template <class Number, std::size_t size>
val flatten(const std::vector<std::array<Number, size>>& rows) {
  std::vector<Number> flat;
  flat.reserve(rows.size() * size);
  for (const auto& row : rows) flat.insert(flat.end(), row.begin(), row.end());
  return typed_array(flat.data(), flat.size());
}

template <class Items>
val list(const Items& items);

template <class Item, std::size_t size>
val convert(const std::array<Item, size>& items) {
  return list(items);
}

template <class Value>
val convert(const std::optional<Value>& value) {
  return value ? convert(*value) : val::undefined();
}

val convert(const Layout::Parameter& parameter) {
  return object({{"name", val(parameter.name)},
                 {"label", val(parameter.label)},
                 {"unit", val(parameter.unit)},
                 {"unitSize", val(core::read_unit(parameter.unit).in_si("1"))},
                 {"value", val(parameter.value)},
                 {"min", convert(parameter.min)},
                 {"max", convert(parameter.max)},
                 {"live", val(parameter.live)}});
}

val convert(const Layout::Chamber& chamber) {
  return object({{"loops", list(chamber.loops)}, {"area", val(chamber.area)}});
}

val convert(const Layout::Body& body) {
  return object({{"name", val(body.name)},
                 {"kind", val(body.kind)},
                 {"nodes", flatten(body.nodes)},
                 {"triangles", flatten(body.triangles)},
                 {"boundary", flatten(body.boundary)},
                 {"materials", convert(body.materials)},
                 {"pieces", convert(body.pieces)},
                 {"fill", typed_array(body.fill.data(), body.fill.size())},
                 {"pieceCount", val(body.piece_count)},
                 {"chambers", list(body.chambers)},
                 {"area", val(body.area)},
                 {"elementSize", val(body.element_size)}});
}

val convert(const Layout::Collider& collider) {
  return object({{"name", val(collider.name)},
                 {"shape", val(collider.shape)},
                 {"normal", convert(collider.normal)},
                 {"outline", flatten(collider.outline)}});
}

val convert(const Layout::Actuator& actuator) {
  return object({{"name", val(actuator.name)},
                 {"type", val(actuator.type)},
                 {"body", val(actuator.body)},
                 {"commands", list(actuator.commands)},
                 {"nodes", convert(actuator.nodes)},
                 {"elements", convert(actuator.elements)},
                 {"loops", list(actuator.loops)},
                 {"ambient", val(actuator.ambient)},
                 {"direction", convert(actuator.direction)},
                 {"toBody", val(actuator.to_body)},
                 {"toNode", val(actuator.to_node)},
                 {"anchor", convert(actuator.anchor)}});
}

val convert(const Layout::Probe& probe) {
  return object(
      {{"name", val(probe.name)}, {"type", val(probe.type)}, {"unit", val(probe.unit)}, {"size", val(probe.size)}});
}

template <class Items>
val list(const Items& items) {
  val result = val::array();
  for (const auto& item : items) result.call<void>("push", convert(item));
  return result;
}

}  // namespace

val to_js(const Layout& layout) {
  return object({{"title", val(layout.title)},
                 {"description", val(layout.description)},
                 {"dt", val(layout.dt)},
                 {"steps", val(layout.steps)},
                 {"depth", val(layout.depth)},
                 {"axisymmetric", val(layout.axisymmetric)},
                 {"bounds", convert(layout.bounds)},
                 {"field", val(layout.field)},
                 {"materials", list(layout.materials)},
                 {"parameters", list(layout.parameters)},
                 {"bodies", list(layout.bodies)},
                 {"colliders", list(layout.colliders)},
                 {"actuators", list(layout.actuators)},
                 {"probes", list(layout.probes)},
                 {"signals", list(layout.signals)},
                 {"warnings", list(layout.warnings)}});
}

}  // namespace pliant::wasm
