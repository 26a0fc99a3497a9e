#include <utility>

#include "model/builder.hpp"
#include "model/names.hpp"
#include "model/selection.hpp"

namespace pliant::core {
namespace {

/// A type of actuator that a probe can read, and the kind that the probe then is.
struct Reading {
  std::string_view actuator;
  ProbeKind kind;
};

struct ProbeForm {
  std::string_view name;
  Words keys;
  std::string_view unit;
  int size;
  std::vector<Reading> readings;  ///< one with no type, unless the probe names an actuator

  [[nodiscard]] bool has(std::string_view key) const { return index_of(key, keys) >= 0; }
};

std::vector<ProbeForm> probe_forms() {
  return {
      {"position", {"body", "nodes"}, "m", 2, {{"", ProbeKind::position}}},
      {"displacement", {"body", "nodes"}, "m", 2, {{"", ProbeKind::displacement}}},
      {"velocity", {"body", "nodes"}, "m/s", 2, {{"", ProbeKind::velocity}}},
      {"angle", {"body", "nodes"}, "rad", 1, {{"", ProbeKind::angle}}},
      {"contact_force", {"body", "nodes", "part", "with"}, "N/m", 2, {{"", ProbeKind::contact_force}}},
      {"contact_length", {"body", "with"}, "m", 1, {{"", ProbeKind::contact_length}}},
      {"collider_force", {"collider"}, "N/m", 2, {{"", ProbeKind::collider_force}}},
      {"reaction", {"actuator"}, "N/m", 2, {{"hold", ProbeKind::hold_reaction}, {"pin", ProbeKind::pin_reaction}}},
      {"lag", {"actuator"}, "m", 1, {{"hold", ProbeKind::lag}}},
      {"chamber_area", {"actuator"}, "m²", 1, {{"pressure", ProbeKind::chamber_area}}},
      {"pressure", {"actuator"}, "Pa", 1, {{"pressure", ProbeKind::pressure}}},
      {"length", {"actuator"}, "m", 1, {{"tendon", ProbeKind::tendon_length}, {"spring", ProbeKind::spring_length}}},
      {"tension",
       {"actuator"},
       "N/m",
       1,
       {{"tendon", ProbeKind::tendon_tension}, {"spring", ProbeKind::spring_tension}}},
      {"max_stress", {"body"}, "Pa", 1, {{"", ProbeKind::max_stress}}},
      {"max_strain", {"body"}, "", 1, {{"", ProbeKind::max_strain}}},
      {"min_gap", {}, "m", 1, {{"", ProbeKind::min_gap}}},
  };
}

Range collider_points(const ModelOf<Real>& model) { return {model.node_count, model.colliders.size()}; }

Range read_other_side(const ModelBuilder& builder, const Value& with) {
  const ModelOf<Real>& model = builder.model;
  if (!with) return {0, model.point_count()};
  Words names = names_of(builder.bodies);
  append(names, names_of(builder.layout.colliders));
  append(names, {"bodies", "colliders"});
  const int index = with.choice(names);
  const int collider = index - model.bodies.size();
  if (collider < 0) return model.bodies[index].nodes;
  if (collider < model.colliders.size()) return {model.colliders[collider].point, 1};
  return with.text() == "bodies" ? Range{0, model.node_count} : collider_points(model);
}

void read_actuator(const ModelBuilder& builder, const ProbeForm& form, const Value& name, Probe& probe) {
  const int index = read_reference(name, names_of(builder.layout.actuators), "actuator");
  const Layout::Actuator& actuator = builder.layout.actuators[index];
  Words types;
  for (const Reading& reading : form.readings) types.push_back(reading.actuator);
  const int reading = index_of(actuator.type, types);
  if (reading < 0) {
    name.fail(in_quotes(form.name) + " reads an actuator of type " + list_text(types) + ", but " +
              in_quotes(actuator.name) + " is of type " + in_quotes(actuator.type) + ".");
  }
  probe.kind = form.readings[reading].kind;
  probe.body = actuator.body;
  probe.subject = builder.subjects[index];
}

Probe read_probe(ModelBuilder& builder, const ProbeForm& form, const Value& entry, std::vector<int>& probe_nodes) {
  Probe probe{form.readings[0].kind};
  probe.is_force = form.unit == "N/m";
  if (form.has("body")) probe.body = read_reference(entry["body"], names_of(builder.bodies), "body");
  if (form.has("nodes") || form.has("with")) {
    const MeshedBody& body = builder.bodies[probe.body];
    probe.nodes = append(probe_nodes, body.to_points(select_nodes(builder, body, entry["nodes"])));
  }
  if (probe.kind == ProbeKind::angle && probe.nodes.count < 2) {
    entry["nodes"].fail("selects one node, which has no angle. Select at least two.");
  }
  if (form.has("with")) probe.with = read_other_side(builder, entry["with"]);
  if (entry["part"]) {
    probe.normal = entry["part"].choice({"normal", "friction"}) == 0;
    probe.friction = !probe.normal;
  }
  if (form.has("actuator")) read_actuator(builder, form, entry["actuator"], probe);
  if (form.has("collider")) probe.subject = collider_points(builder.model);
  if (entry["collider"]) {
    const int collider = read_reference(entry["collider"], names_of(builder.layout.colliders), "collider");
    probe.subject = {builder.model.colliders[collider].point, 1};
  }
  return probe;
}

}  // namespace

std::vector<ProbeName> declare_probes(const Value& scene) {
  const std::vector<ProbeForm> forms = probe_forms();
  std::vector<ProbeName> names;
  for (const Value& entry : scene["probes"].entries()) {
    const ProbeForm& form = read_form(entry, "type", {"name", "type"}, forms);
    names.push_back({read_name(entry, names_of(names), "probe"), form.size});
  }
  return names;
}

void read_probes(ModelBuilder& builder) {
  const std::vector<ProbeForm> forms = probe_forms();
  std::vector<Probe> probes;
  std::vector<int> probe_nodes;
  for (const Value& entry : builder.scene["probes"].entries()) {
    const ProbeForm& form = read_form(entry, "type", {"name", "type"}, forms);
    const std::string name(entry["name"].text());
    probes.push_back(read_probe(builder, form, entry, probe_nodes));
    builder.layout.probes.push_back({name, std::string(form.name),
                                     std::string(probes.back().is_force && builder.layout.depth > 0 ? "N" : form.unit),
                                     form.size});
  }
  builder.model.probes = std::move(probes);
  builder.model.probe_nodes = std::move(probe_nodes);
}

}  // namespace pliant::core
