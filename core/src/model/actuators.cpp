// Hands each of a scene's actuators to the reader of its type.

#include <functional>
#include <tuple>
#include <utility>

#include "model/actuator_reader.hpp"
#include "model/names.hpp"

namespace pliant::core {
namespace {

struct ActuatorForm {
  std::string_view name;
  Words keys;
  std::function<void(ActuatorReader&)> read;
};

template <class Kind>
ActuatorForm form_of(std::vector<Kind>& rows) {
  return {Kind::type, {std::begin(Kind::keys), std::end(Kind::keys)}, [&rows](ActuatorReader& reader) {
            reader.subject = append(rows, {Kind::read(reader)});
          }};
}

void read_entries(ModelBuilder& builder, ActuatorTables& tables, const std::vector<ActuatorForm>& forms) {
  const Words bodies = names_of(builder.bodies);
  for (const Value& entry : builder.scene["actuators"].entries()) {
    const ActuatorForm& form = read_form(entry, "type", {"name", "type", "body"}, forms);
    const std::string name = read_name(entry, names_of(builder.layout.actuators), "actuator");
    const int body = read_reference(entry["body"], bodies, "body");
    builder.layout.actuators.push_back({name, std::string(form.name), body});
    ActuatorReader reader{builder,
                          tables,
                          entry,
                          builder.bodies[body],
                          builder.layout.actuators.back(),
                          builder.directory.actuators.emplace_back(),
                          builder.subjects.emplace_back()};
    form.read(reader);
  }
}

template <template <class> class... Kinds>
void read_into(Tables<Real, Kinds...>& actuators, ActuatorTables& tables, ModelBuilder& builder) {
  std::tuple<std::vector<Kinds<Real>>...> rows;
  read_entries(builder, tables,
               {{"hold", {"nodes", "translation", "angle", "about"}, &ActuatorReader::hold},
                {"pressure", {"pressure", "at", "ambient", "area"}, &ActuatorReader::pressure},
                {"active", {"elements", "stretch", "fiber", "transverse"}, &ActuatorReader::active},
                {"force", {"nodes", "force"}, &ActuatorReader::force},
                {"magnet", {"elements", "magnetization", "field"}, &ActuatorReader::magnet},
                form_of(std::get<std::vector<Kinds<Real>>>(rows))...});
  actuators = {{std::move(std::get<std::vector<Kinds<Real>>>(rows))}...};
}

}  // namespace

void read_actuators(ModelBuilder& builder) {
  ModelOf<Real>& model = builder.model;
  ActuatorTables tables;
  read_into(model.actuators, tables, builder);
  model.loads = std::move(tables.loads);
  model.shares = std::move(tables.shares);
  model.chambers = std::move(tables.chambers);
  model.chamber_edges = std::move(tables.chamber_edges);
  model.active_regions = std::move(tables.active_regions);
  model.active_elements = std::move(tables.active_elements);
  model.syringes = std::move(tables.syringes);
}

}  // namespace pliant::core
