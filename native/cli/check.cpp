#include <iostream>

#include "load.hpp"
#include "quantity.hpp"

namespace pliant::cli {
namespace {

void print_under(const std::vector<std::string>& heading, Table rows) {
  if (rows.empty()) return;
  rows.insert(rows.begin(), heading);
  print(rows);
}

void print_bodies(const Layout& layout) {
  Table rows;
  for (const Layout::Body& body : layout.bodies) {
    rows.push_back({body.name, body.kind, std::to_string(body.nodes.size()), std::to_string(body.triangles.size()),
                    quantity({body.area}, "m²"), std::to_string(body.chambers.size())});
  }
  print_under({"BODY", "KIND", "NODES", "ELEMENTS", "AREA", "CHAMBERS"}, rows);
}

void print_parameters(const Layout& layout) {
  Table rows;
  for (const auto& [name, label, unit, value, min, max, live] : layout.parameters) {
    std::string range;
    if (min && max) range = (*min == 0 ? "0" : quantity({*min}, unit)) + " to " + quantity({*max}, unit);
    rows.push_back({name, quantity({value}, unit), range, label == name ? "" : label});
  }
  print_under({"PARAMETER", "VALUE", "RANGE", "LABEL"}, rows);
}

void print_parts(const Layout& layout) {
  Table rows;
  for (const Layout::Collider& collider : layout.colliders) rows.push_back({"collider", collider.name, collider.shape});
  for (const Layout::Actuator& actuator : layout.actuators) {
    rows.push_back({"actuator", actuator.name, actuator.type + " on " + layout.bodies[actuator.body].name});
  }
  for (const Layout::Probe& probe : layout.probes) rows.push_back({"probe", probe.name, probe.type});
  print(rows);
}

Json json_of(const Layout& layout) {
  Json bodies = Json::array();
  for (const Layout::Body& body : layout.bodies) {
    bodies.push_back({{"name", body.name},
                      {"nodes", body.nodes.size()},
                      {"elements", body.triangles.size()},
                      {"area", body.area},
                      {"chambers", body.chambers.size()}});
  }
  return {{"bodies", bodies}, {"warnings", layout.warnings}};
}

}  // namespace

Status check(const Options& options) {
  batch_options(options);
  const Layout layout = load_without_solver(options).layout;
  if (options.json) {
    print_json(json_of(layout));
    return Status::done;
  }
  print_title(layout, options.scene);
  print_paragraphs(layout.description);
  print_bodies(layout);
  print_parameters(layout);
  print_parts(layout);
  std::cout << "\nReady to run " << count(layout.steps, "step") << " of " << quantity({layout.dt}, "s") << ", with "
            << count(std::ssize(layout.warnings), "warning") << ".\n";
  return Status::done;
}

}  // namespace pliant::cli
