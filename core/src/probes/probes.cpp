// Hands each of a scene's probes to the reader of its type.

#include "probes/probes.hpp"

#include <utility>

#include "model/builder.hpp"
#include "model/names.hpp"

namespace pliant::core {
namespace {

/// One name may have several forms, for several types of actuator.
struct ProbeForm : ProbeType {
  int kind = 0;
  int which = 0;
};

std::vector<ProbeForm> list_probe_forms() {
  std::vector<ProbeForm> forms;
  ProbeKinds::for_each([&](auto kind, int number) { forms.push_back({kind.type(), number}); });
  for (const ActuatorType& actuator : actuator_types()) {
    for (int which = 0; which < count_of(actuator.probes); ++which) {
      ProbeForm& form = forms.emplace_back(ProbeForm{actuator.probes[which], ActuatorProbe::kind, which});
      form.actuator = actuator.name;
    }
  }
  return forms;
}

const std::vector<ProbeForm>& probe_forms() {
  static const std::vector<ProbeForm> forms = list_probe_forms();
  return forms;
}

const ProbeForm& form_for(const Layout::Actuator& actuator, std::string_view name, const std::vector<ProbeForm>& forms,
                          const Value& place) {
  Words types;
  for (const ProbeForm& form : forms) {
    if (form.name != name) continue;
    if (form.actuator == actuator.type) return form;
    types.push_back(form.actuator);
  }
  place.fail(in_quotes(name) + " reads an actuator of type " + list_text(types) + ", but " + in_quotes(actuator.name) +
             " is of type " + in_quotes(actuator.type) + ".");
}

/// A whole body's mean is that of its centre of mass. That of a part ignores `fill`, or else a search could improve it
/// by emptying the nodes that move most. Along a side of graded triangles, the masses would favour the large ones.
std::vector<Real> weights_in_mean(const MeshedBody& body, const std::vector<int>& nodes) {
  if (count_of(nodes) == body.mesh.node_count()) return body.masses;
  if (body.is_quadratic()) {
    std::vector<Real> lengths = boundary_shares(body, nodes);
    const bool is_side = std::find(lengths.begin(), lengths.end(), 0) == lengths.end();
    if (is_side) return lengths;
  }
  std::vector<Real> masses(nodes.size());
  for (int i = 0; i < count_of(nodes); ++i) masses[i] = body.solid_masses[nodes[i]];
  return masses;
}

}  // namespace

Key probes_key() {
  std::vector<Key> forms;
  for (const ProbeForm& probe : probe_forms()) {
    if (index_of(probe.name, names_of(forms)) < 0) {
      forms.push_back(Key::form(probe.name, "", probe.keys));
      forms.back().reading = {probe.unit, probe.size, probe.needs == ProbeNeeds::readings};
      if (!probe.actuator.empty()) forms.back().members.push_back(Key::reference("actuator", "Actuator", "actuators"));
    }
    if (!probe.actuator.empty())
      forms[index_of(probe.name, names_of(forms))].members.back().words.push_back(probe.actuator);
  }
  return Key::object("probes", "Probes", "Probe", {name_key()}).tagged("type", forms).list().optional();
}

Key with_key() {
  return Key::reference("with", "With", "bodies colliders")
      .otherwise("anything")
      .about(R"(A body, a collider, "bodies" or "colliders".)");
}

int ProbeReader::body() { return probe.body = read_reference(entry["body"], names_of(builder.bodies), "body"); }

Range ProbeReader::nodes() {
  const MeshedBody& own = builder.bodies[body()];
  return mean_over(own, select_nodes(builder, own, entry["nodes"]));
}

Range ProbeReader::mean_over(const MeshedBody& own, const std::vector<int>& chosen) {
  append(probe_weights, weights_in_mean(own, chosen));
  return append(probe_nodes, own.to_points(chosen));
}

const Layout::Actuator& ProbeReader::read_actuator() {
  actuator = read_reference(entry["actuator"], names_of(builder.layout.actuators), "actuator");
  return builder.layout.actuators[actuator];
}

Range ProbeReader::other_side() const {
  const Value with = entry["with"];
  if (!with) return {0, model.point_count()};
  Words names = names_of(builder.bodies);
  append(names, names_of(builder.layout.colliders));
  append(names, {"bodies", "colliders"});
  const int index = with.choice(names);
  const int collider = index - model.bodies.size();
  if (collider < 0) return model.bodies[index].nodes;
  if (collider < model.colliders.size()) return {model.colliders[collider].point, 1};
  return with.text() == "bodies" ? Range{0, model.node_count} : Range{model.node_count, model.colliders.size()};
}

Range ProbeReader::colliders() const {
  if (!entry["collider"]) return {model.node_count, model.colliders.size()};
  return {model.node_count + read_reference(entry["collider"], names_of(builder.layout.colliders), "collider"), 1};
}

int ProbeReader::subject() const {
  const Directory::Actuator& listed = builder.directory.actuators[actuator];
  return listed.drive >= 0 ? listed.drive : listed.number;
}

void read_probes(ModelBuilder& builder) {
  const std::vector<ProbeForm>& forms = probe_forms();
  std::vector<Probe> probes;
  std::vector<int> probe_nodes;
  std::vector<Real> probe_weights;
  std::vector<RealVec2> probe_points;
  for (const Value& entry : builder.scene["probes"].entries()) {
    Probe& probe = probes.emplace_back();
    ProbeReader reader{builder, entry, builder.model, probe, probe_nodes, probe_weights, probe_points};
    const ProbeForm* form = &forms[index_of(entry["type"].word(), names_of(forms))];
    if (!form->actuator.empty()) form = &form_for(reader.read_actuator(), form->name, forms, entry["actuator"]);
    probe = {.kind = form->kind, .needs = form->needs, .is_per_depth = entry.key().reading.is_per_depth()};
    if (probe.kind == ActuatorProbe::kind) probe.set(ActuatorProbe{reader.subject(), form->which});
    ProbeKinds::with(probe.kind, [&](auto kind) { probe.set(kind.read(reader)); });
    if (probe.needs == ProbeNeeds::ledger && !builder.model.ledger.is_open()) open_ledger(builder.model);
    if (form->unit == "rad" && probe.kind != ActuatorProbe::kind) probe.turn = builder.model.internal_variables++;

    const std::string_view unit = entry.key().reading.unit_in(builder.layout.depth > 0);
    builder.layout.probes.push_back(
        {read_name(entry, {}, "probe"), std::string(form->name), std::string(unit), form->size});
    builder.directory.why_no_derivative.push_back(form->why_no_derivative);
  }
  builder.model.probes = std::move(probes);
  builder.model.probe_nodes = std::move(probe_nodes);
  builder.model.probe_weights = std::move(probe_weights);
  builder.model.probe_points = std::move(probe_points);
  builder.model.peaks = std::move(builder.peaks);
  read_formulas(builder);
}

}  // namespace pliant::core
