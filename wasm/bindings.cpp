// The public interface, for JavaScript. pliant.d.ts gives its types.

#include <emscripten/bind.h>
#include <malloc.h>

#include <memory>
#include <string>

#include "guarded.hpp"
#include "model/queries.hpp"
#include "pliant/pliant.hpp"
#include "values.hpp"

namespace pliant::wasm {
namespace {

template <class Matrix>
val numbers(const Matrix& matrix) {
  return typed_array(matrix.data(), static_cast<std::size_t>(matrix.size()));
}

Field field_named(const std::string& name) {
  if (name == "stress") return Field::stress;
  if (name == "strain") return Field::strain;
  if (name == "signed_stress") return Field::signed_stress;
  if (name == "signed_strain") return Field::signed_strain;
  if (name == "contact_pressure") return Field::contact_pressure;
  throw InputError("there is no field \"" + name +
                   "\"; use stress, strain, signed_stress, signed_strain or contact_pressure");
}

val text_list(const std::vector<std::string>& texts) { return val::array(texts.begin(), texts.end()); }

Scene with_values(const std::string& text, const val& values) {
  Scene scene = Scene::parse(text);
  for (const val& entry : emscripten::vecFromJSArray<val>(val::global("Object").call<val>("entries", values))) {
    scene.set_parameter(entry[0].as<std::string>(), entry[1].as<double>());
  }
  return scene;
}

val simulate(const std::string& text, const val& values) {
  return guarded([&] { return std::make_shared<Simulation>(with_values(text, values)); });
}

val plain_json(const std::string& text, const val& values) {
  return guarded([&] {
    const Scene scene = with_values(text, values);
    return object({{"json", val(scene.to_json())}, {"warnings", text_list(scene.file_warnings())}});
  });
}

val parameters(const std::string& text, const val& values) {
  return guarded([&] { return to_js({.parameters = core::parameters_of(with_values(text, values))})["parameters"]; });
}

std::optional<std::string_view> wanted(const std::string& unit) {
  return unit.empty() ? std::nullopt : std::optional<std::string_view>(unit);
}

val quantity(const std::string& text, const std::string& unit) {
  return guarded([&] { return core::read_quantity(text, wanted(unit)); });
}

val sample(const std::string& text, const std::string& name, const std::string& unit, double duration, int steps) {
  return guarded([&] { return numbers(core::sample_signal(Scene::parse(text), name, wanted(unit), duration, steps)); });
}

val mesh(const std::string& text) {
  return guarded([&] { return std::make_shared<core::BodyQuery>(Scene::parse(text)); });
}

val described(const core::BodyQuery& query) {
  return guarded([&] {
    const core::Vec2 pivot = query.pivot();
    val body = to_js(query.layout())["bodies"][0];
    body.set("pivot", typed_array(&pivot.x, 2));
    return body;
  });
}

val select(core::BodyQuery& query, const std::string& kind, const std::string& selection) {
  return guarded([&] { return numbers(query.select(kind, selection)); });
}

val layout(const Simulation& simulation) {
  return guarded([&] { return to_js(simulation.layout()); });
}

val step(Simulation& simulation) {
  return guarded([&] { simulation.step(); });
}

val run(Simulation& simulation) {
  return guarded([&] { simulation.run(); });
}

val reset(Simulation& simulation) {
  return guarded([&] { simulation.reset(); });
}

val set_parameter(Simulation& simulation, const std::string& name, double value) {
  return guarded([&] { simulation.set_parameter(name, value); });
}

val grab(Simulation& simulation, const std::string& body, int node, double x, double y) {
  return guarded([&] { simulation.grab(body, node, {x, y}); });
}

val statistics(const Simulation& simulation) {
  const Statistics totals = simulation.statistics();
  return object({{"steps", val(static_cast<double>(totals.steps))},
                 {"unconvergedSteps", val(static_cast<double>(totals.unconverged_steps))},
                 {"iterations", val(static_cast<double>(totals.iterations))}});
}

val probe(const Simulation& simulation, const std::string& name) {
  return guarded([&] { return numbers(simulation.probe(name)); });
}

val probe_warnings(const Simulation& simulation) {
  return guarded([&] { return text_list(simulation.probe_warnings()); });
}

val positions(const Simulation& simulation, const std::string& body) {
  return guarded([&] { return numbers(simulation.positions(body)); });
}

val frame_picture(const Simulation& simulation, bool as_built) {
  return guarded([&] { return picture_of(simulation, as_built); });
}

val skins(const Simulation& simulation) {
  return guarded([&] { return skins_of(simulation); });
}

val field(const Simulation& simulation, const std::string& body, const std::string& name) {
  return guarded([&] { return numbers(simulation.field(body, field_named(name))); });
}

val corner_field(const Simulation& simulation, const std::string& body, const std::string& name) {
  return guarded([&] { return numbers(simulation.corner_field(body, field_named(name))); });
}

val command_value(const Simulation& simulation, const std::string& actuator, const std::string& key) {
  return guarded([&] { return numbers(simulation.command_value(actuator, key)); });
}

val signal_values(const Simulation& simulation) {
  return guarded([&] { return numbers(simulation.signal_values()); });
}

double allocated_bytes() { return static_cast<double>(mallinfo().uordblks); }

}  // namespace

EMSCRIPTEN_BINDINGS(pliant) {
  emscripten::class_<Simulation>("Simulation")
      .smart_ptr<std::shared_ptr<Simulation>>("SimulationHandle")
      .function("layout", &layout)
      .function("step", &step)
      .function("run", &run)
      .function("reset", &reset)
      .function("setParameter", &set_parameter)
      .function("grab", &grab)
      .function("releaseGrab", &Simulation::release_grab)
      .function("time", &Simulation::time)
      .function("statistics", &statistics)
      .function("stateHash", &Simulation::state_hash)
      .function("probe", &probe)
      .function("probeWarnings", &probe_warnings)
      .function("positions", &positions)
      .function("picture", &frame_picture)
      .function("skins", &skins)
      .function("field", &field)
      .function("cornerField", &corner_field)
      .function("commandValue", &command_value)
      .function("signalValues", &signal_values);
  emscripten::class_<core::BodyQuery>("Mesh")
      .smart_ptr<std::shared_ptr<core::BodyQuery>>("MeshHandle")
      .function("body", &described)
      .function("select", &select);
  emscripten::function("mesh", &mesh);
  emscripten::function("parameters", &parameters);
  emscripten::function("quantity", &quantity);
  emscripten::function("sample", &sample);
  emscripten::function("simulate", &simulate);
  emscripten::function("plainJson", &plain_json);
  emscripten::function("look", &look);
  emscripten::function("allocatedBytes", &allocated_bytes);
}

}  // namespace pliant::wasm
