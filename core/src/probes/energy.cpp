#include "probes/energy.hpp"

#include <utility>

#include "model/builder.hpp"
#include "model/names.hpp"

namespace pliant::core {

ProbeType Energy::type() {
  return {"energy",
          "J/m",
          1,
          ProbeNeeds::ledger,
          {Key::choice("part", "Part", {"kinetic", "elastic", "gravitational", "dissipated", "numerical"})
               .otherwise("all")
               .about(R"("dissipated" includes "numerical", which is what the integrator has lost.)"),
           body_key().otherwise("all")}};
}

Energy Energy::read(ProbeReader& reader) {
  const Value& entry = reader.entry;
  const Energy energy{entry["part"] ? read_option<Part>(entry["part"]) : whole, entry["body"] ? reader.body() : -1};
  if (energy.body < 0) return energy;
  if (energy.part > gravitational) {
    entry["body"].fail(R"(needs a "part" of "kinetic", "elastic" or "gravitational". What is dissipated belongs to )"
                       "no one body, as friction is between two.");
  }
  if (energy.part != gravitational)
    reader.probe.needs = energy.part == elastic ? ProbeNeeds::gradient : ProbeNeeds::motion;
  return energy;
}

ProbeType WorkDone::type() {
  return {"work",
          "J/m",
          1,
          ProbeNeeds::ledger,
          {Key::reference("actuator", "Actuator", "actuators").otherwise("all, and the colliders").excludes("collider"),
           Key::reference("collider", "Collider", "colliders").optional()}};
}

WorkDone WorkDone::read(ProbeReader& reader) {
  const int drives = reader.model.drives.size();
  if (reader.entry["collider"])
    return {{reader.builder.directory.collider_drives[reader.colliders().first - reader.model.node_count], 1}};
  if (!reader.entry["actuator"]) return {{0, drives + reader.model.actuators.count}};
  return {{reader.read_actuator().type == "hold" ? reader.subject() : drives + reader.subject(), 1}};
}

void open_ledger(ModelOf<Real>& model) {
  const auto take = [&](int count) {
    return std::exchange(model.internal_variables, model.internal_variables + count);
  };
  Ledger& ledger = model.ledger;
  ledger.first = take(Ledger::entries);
  ledger.weights = take(model.bodies.size());
  ledger.works = take(model.drives.size() + model.actuators.count);
  ledger.vectors = take(2 * Ledger::columns * model.point_count());
  ledger.reactions = take(2 * model.driven.size());
  ledger.moved = model.driven;
  for (const DirichletConditionOf<Real>& drive : model.drives) {
    for (int i = 0; i < drive.points.count && drive.penalty >= 0; ++i)
      ledger.moved[drive.points.first + i] = model.guided[model.penalty_holds[drive.penalty].guided.first + i].node;
  }
  std::vector<int> memories;
  model.actuators.for_each_table([&]<class Kind>(const ActuatorTable<Kind>& table) {
    for (int i = 0; i < table.actuators.size(); ++i) {
      int vectors = model.node_count;
      if constexpr (HasLoads<Kind, Real>) vectors = table.actuators[i].nodes.size();
      memories.push_back(take(2 * (HasEffort<Kind, Real> || HasPotential<Kind> ? 2 : vectors)));
    }
  });
  ledger.memories = std::move(memories);
  ledger.end = model.internal_variables;
}

}  // namespace pliant::core
