// The library's structs as the dictionaries that results.py describes.

#include "arguments.hpp"

namespace pliant::python {
namespace {

template <class Number, std::size_t size>
py::object table_of(const std::vector<std::array<Number, size>>& rows) {
  return array_of(rows.data(), {std::ssize(rows), size}, std::is_integral_v<Number> ? "intc" : "float64");
}

/// Far quicker to compile than py::dict's keyword arguments.
py::dict dict_with(std::initializer_list<py::arg_v> entries) {
  py::dict dict;
  for (const py::arg_v& entry : entries) dict[entry.name] = entry.value;
  return dict;
}

py::list loops_of(const std::vector<std::vector<int>>& loops) {
  return list_of(loops, [](const std::vector<int>& loop) { return array_of(loop); });
}

py::dict parameter_dict(const Layout::Parameter& parameter) {
  return dict_with({"name"_a = parameter.name, "label"_a = parameter.label, "unit"_a = parameter.unit,
                    "value"_a = parameter.value, "min"_a = parameter.min, "max"_a = parameter.max,
                    "live"_a = parameter.live});
}

py::dict chamber_dict(const Layout::Chamber& chamber) {
  return dict_with({"loops"_a = loops_of(chamber.loops), "area"_a = chamber.area});
}

py::dict body_dict(const Layout::Body& body) {
  return dict_with({"name"_a = body.name, "kind"_a = body.kind, "nodes"_a = table_of(body.nodes),
                    "triangles"_a = table_of(body.triangles), "boundary"_a = table_of(body.boundary),
                    "materials"_a = array_of(body.materials), "pieces"_a = array_of(body.pieces), "area"_a = body.area,
                    "element_size"_a = body.element_size, "chambers"_a = list_of(body.chambers, chamber_dict)});
}

py::dict collider_dict(const Layout::Collider& collider) {
  return dict_with({"name"_a = collider.name, "shape"_a = collider.shape, "normal"_a = collider.normal,
                    "outline"_a = table_of(collider.outline)});
}

py::dict point_dict(const Layout::BodyPoint& point) {
  return dict_with(
      {"nodes"_a = array_of(point.nodes), "weights"_a = array_of(point.weights.data(), {std::ssize(point.weights)})});
}

py::dict actuator_dict(const Layout::Actuator& actuator) {
  return dict_with({"name"_a = actuator.name, "type"_a = actuator.type, "body"_a = actuator.body,
                    "commands"_a = actuator.commands, "nodes"_a = array_of(actuator.nodes),
                    "elements"_a = array_of(actuator.elements), "to_body"_a = actuator.to_body,
                    "to_node"_a = actuator.to_node, "anchor"_a = actuator.anchor,
                    "points"_a = list_of(actuator.points, point_dict), "to_point"_a = point_dict(actuator.to_point)});
}

py::dict probe_dict(const Layout::Probe& probe) {
  return dict_with({"name"_a = probe.name, "type"_a = probe.type, "unit"_a = probe.unit, "size"_a = probe.size});
}

py::dict arrays_of(const std::map<std::string, Values>& by_body) {
  py::dict arrays;
  for (const auto& [body, values] : by_body) arrays[py::str(body)] = array_of(values);
  return arrays;
}

Shape shape_of(const std::string& key, const Gradient::Series& series) {
  if (key == "targets" || key == "forces") return {series.rows(), series.cols() / 2, 2};
  return series.cols() == 1 ? Shape{series.rows()} : Shape{series.rows(), 2};
}

py::dict status_dict(Status status, const std::string& message) {
  if (status == Status::ok) return dict_with({"status"_a = "ok"});
  return dict_with({"status"_a = status == Status::invalid ? "invalid" : "failed", "error"_a = text_of(message)});
}

}  // namespace

py::dict dict_of(const Layout& layout) {
  return dict_with(
      {"title"_a = layout.title, "description"_a = layout.description, "dt"_a = layout.dt, "steps"_a = layout.steps,
       "dhat"_a = layout.dhat, "depth"_a = layout.depth, "axisymmetric"_a = layout.axisymmetric,
       "field"_a = layout.field, "materials"_a = layout.materials,
       "parameters"_a = list_of(layout.parameters, parameter_dict), "bodies"_a = list_of(layout.bodies, body_dict),
       "colliders"_a = list_of(layout.colliders, collider_dict),
       "actuators"_a = list_of(layout.actuators, actuator_dict), "probes"_a = list_of(layout.probes, probe_dict),
       "signals"_a = list_of(layout.signals, probe_dict), "warnings"_a = list_of(layout.warnings, text_of)});
}

py::dict dict_of(const Gradient& gradient) {
  py::dict commands;
  for (const auto& [actuator, by_key] : gradient.commands) {
    py::dict arrays;
    for (const auto& [key, series] : by_key) arrays[py::str(key)] = array_of(series.data(), shape_of(key, series));
    commands[py::str(actuator)] = arrays;
  }
  return dict_with({"value"_a = gradient.value, "parameters"_a = gradient.parameters, "refused"_a = gradient.refused,
                    "fill"_a = arrays_of(gradient.fill), "E_scale"_a = arrays_of(gradient.e_scale),
                    "commands"_a = commands});
}

py::dict dict_of(const BatchResult& result) {
  py::dict probes;
  for (const auto& [name, unit, value] : result.probes) {
    probes[py::str(name)] = value.size() == 1 ? py::cast(value[0]) : py::cast(std::array{value[0], value[1]});
  }
  py::dict dict = status_dict(result.status, result.message);
  dict.attr("update")(dict_with({"steps"_a = result.statistics.steps, "time"_a = result.time, "probes"_a = probes,
                                 "unconverged_steps"_a = result.statistics.unconverged_steps,
                                 "iterations"_a = result.statistics.iterations, "state_hash"_a = result.state_hash,
                                 "warnings"_a = list_of(result.warnings, text_of)}));
  return dict;
}

py::dict dict_of(const Score& score, bool with_gradient) {
  py::dict dict = status_dict(score.status, score.message);
  dict["value"] = score.value;
  dict["unconverged_steps"] = score.unconverged_steps;
  dict["warnings"] = list_of(score.warnings, text_of);
  if (with_gradient && score.status == Status::ok) dict["gradient"] = dict_of(score.gradient);
  return dict;
}

}  // namespace pliant::python
