#include <tuple>

#include "arguments.hpp"
#include "guarded.hpp"
#include "monitor.hpp"
#include "simulation/impl.hpp"

namespace pliant::python {
namespace {

using Self = GuardedSimulation;
using Name = const std::string&;
using Class = py::class_<Self>;

Self start(const Scene& scene, std::optional<std::size_t> memory) {
  if (!memory) return Self(make_interruptibly([copy = scene] { return Simulation(copy); }));
  Rollout rollout = make_interruptibly([&, copy = scene] { return Rollout(copy, *memory); });
  Self self(Simulation(rollout.simulation().impl()));
  self.rollout = std::move(rollout);
  return self;
}

void step_once(Self& self, Simulation& simulation) { self.rollout ? self.rollout->step() : simulation.step(); }

void step(Self& self, int count) {
  const auto simulation = self.lease();
  int taken = 0;  // of the present burst
  step_in_bursts(count, [&](int burst) {
    for (; taken < burst; ++taken) step_once(self, *simulation);
    taken = 0;
  });
}

void run(Self& self, Monitor& monitor) {
  const auto simulation = self.lease();
  const int steps = simulation->impl()->summary().steps;
  const py::gil_scoped_release release;
  const auto taken = [&] { return simulation->statistics().steps; };
  while (monitor.report(taken(), steps) && taken() < steps) step_once(self, *simulation);
}

void reset(Self& self) {
  const auto simulation = self.lease();
  interruptibly([&] { simulation->reset(); });
}

void bind_time(Class& type) {
  type.def("step", step, "count"_a = 1, "Advances by that many steps, past the scene's duration too.")
      .def("_run", run)
      .def("reset", reset, "Returns to the start, and drops every command.")
      .def("_set_threads", [](Self& self, int count) { self->set_threads(count); })
      .def(
          "snapshot", [](Self& self) { return self->snapshot(); }, "All that decides the future, commands included.")
      .def(
          "restore", [](Self& self, const Simulation::Snapshot& snapshot) { self->restore(snapshot); }, "snapshot"_a,
          "Goes back to a snapshot of this simulation. What follows repeats bit for bit.")
      .def("_freeze", [](Self& self) { return py::bytes(freeze(*self.lease())); })
      .def("_thaw", [](Self& self, std::string_view bytes) { thaw(bytes, *self.lease()); });
}

void command(Self& self, Name actuator, Name key, py::handle value) {
  const Numbers numbers(value, "value");
  if (numbers.shape.empty()) return self->command(actuator, key, numbers.number());
  if (numbers.shape != Shape{2}) numbers.refuse("one number or [x, y]");
  self->command(actuator, key, numbers.vector());
}

void set_pose(Self& self, Name body, py::handle translation, py::handle angle, py::handle velocity, py::handle omega) {
  self->set_pose(body, {Numbers(translation, "translation").vector(), Numbers(angle, "angle").number(),
                        Numbers(velocity, "velocity").vector(), Numbers(omega, "omega").number()});
}

void set_nodes(Self& self, Name body, py::handle positions, py::handle velocities) {
  const Points places = Numbers(positions, "positions").points();
  self->set_nodes(body, places,
                  velocities.is_none() ? Points::Zero(places.rows(), 2) : Numbers(velocities, "velocities").points());
}

void bind_commands(Class& type) {
  const py::tuple zero = py::make_tuple(0.0, 0.0);
  type.def("command", command, "actuator"_a, "key"_a, "value"_a,
           "Replaces a signal, such as \"pressure\" or \"tension\", from the next step on.")
      .def(
          "set_targets",
          [](Self& self, Name hold, py::handle targets) {
            self->set_targets(hold, Numbers(targets, "targets").points());
          },
          "hold"_a, "targets"_a, "Gives each node of a hold its own target, in the order of the layout's nodes.")
      .def(
          "set_forces",
          [](Self& self, Name force, py::handle forces) {
            self->set_forces(force, Numbers(forces, "forces").points());
          },
          "force"_a, "forces"_a, "Gives each node of a force actuator its own force.")
      .def(
          "release", [](Self& self, Name actuator) { self->release(actuator); }, "actuator"_a,
          "Hands an actuator back to the scene's signals.")
      .def(
          "move_collider",
          [](Self& self, Name collider, py::handle position) {
            self->move_collider(collider, Numbers(position, "position").vector());
          },
          "collider"_a, "position"_a, "Sweeps a collider there during the next step.")
      .def(
          "release_collider", [](Self& self, Name collider) { self->release_collider(collider); }, "collider"_a,
          "Hands a collider back to the scene's signals.")
      .def(
          "set_gravity",
          [](Self& self, py::handle gravity) { self->set_gravity(Numbers(gravity, "gravity").vector()); }, "gravity"_a)
      .def(
          "set_parameter",
          [](Self& self, Name name, py::handle value) { self->set_parameter(name, Numbers(value, "value").number()); },
          "name"_a, "value"_a, "Changes a parameter that only signals use.")
      .def("set_pose", set_pose, "body"_a, "translation"_a = zero, "angle"_a = 0.0, "velocity"_a = zero,
           "omega"_a = 0.0, "Puts a body down in its rest shape, turned about its centre of mass and moved.")
      .def("set_nodes", set_nodes, "body"_a, "positions"_a, "velocities"_a = py::none(),
           "Places each node of a body. They are at rest, unless they are given velocities.");
}

py::dict statistics(Self& self) {
  const Statistics totals = self->statistics();
  return py::dict("steps"_a = totals.steps, "unconverged_steps"_a = totals.unconverged_steps,
                  "iterations"_a = totals.iterations, "factorizations"_a = totals.factorizations,
                  "analyses"_a = totals.analyses, "substeps"_a = totals.substeps);
}

py::dict rigid_state(Self& self, Name body, int piece) {
  const RigidState state = self->rigid_state(body, piece);
  return py::dict("position"_a = array_of(state.position), "angle"_a = state.angle,
                  "velocity"_a = array_of(state.velocity), "omega"_a = state.omega,
                  "deformation"_a = array_of(Points(state.deformation)));
}

py::dict probes(Self& self) {
  py::dict readings;
  for (const Layout::Probe& probe : self->impl()->summary().probes) {
    readings[py::str(probe.name)] = reading_of(self->probe(probe.name));
  }
  return readings;
}

py::dict states(Self& self) {
  py::dict readings;
  const Values values = self->signal_values();
  const std::vector<Layout::Signal>& signals = self->impl()->summary().signals;
  for (int i = 0; i < std::ssize(signals) && signals[i].type == "state"; ++i)
    readings[py::str(signals[i].name)] = values[i];
  return readings;
}

py::object corner_field(Self& self, Name body, Name field) {
  const CornerValues values = self->corner_field(body, field_named(field));
  return array_of(values.data(), {static_cast<Shape::value_type>(values.rows()), 3});
}

void bind_reading(Class& type) {
  type.def("_layout", [](Self& self) { return dict_of(self->layout()); })
      .def("_warnings", [](Self& self) { return self->impl()->summary().warnings; })
      .def_property_readonly("time", [](Self& self) { return self->time(); })
      .def_property_readonly("statistics", statistics, "Totals since the start or the last reset.")
      .def_property_readonly(
          "state_hash", [](Self& self) { return self->state_hash(); },
          "A hash of all positions and velocities. Every back end gives the same.")
      .def(
          "probe", [](Self& self, Name name) { return reading_of(self->probe(name)); }, "name"_a,
          "One number or [x, y].")
      .def("probes", probes, "Every probe, by name.")
      .def(
          "signal", [](Self& self, Name name) { return reading_of(self->signal(name)); }, "name"_a,
          "What a state, a named signal or a command such as \"cable.tension\" was in the last step.")
      .def("states", states, "Every state, by name.")
      .def(
          "probe_warnings", [](Self& self) { return self->probe_warnings(); },
          "Why present readings are not to be trusted. A peak may be at a singular point.")
      .def(
          "positions", [](Self& self, Name body) { return array_of(self->positions(body)); }, "body"_a)
      .def(
          "velocities", [](Self& self, Name body) { return array_of(self->velocities(body)); }, "body"_a)
      .def(
          "contact_forces", [](Self& self, Name body) { return array_of(self->contact_forces(body)); }, "body"_a,
          "Normal and friction forces on each node, from bodies and colliders.")
      .def(
          "field", [](Self& self, Name body, Name field) { return array_of(self->field(body, field_named(field))); },
          "body"_a, "field"_a,
          "The \"stress\", \"strain\", \"signed_stress\", \"signed_strain\" or \"contact_pressure\" of each element.")
      .def("corner_field", corner_field, "body"_a, "field"_a,
           "The same, recovered to the three corners of each element. It is continuous within each material.")
      .def("rigid_state", rigid_state, "body"_a, "piece"_a = 0)
      .def(
          "collider_position", [](Self& self, Name collider) { return array_of(self->collider_position(collider)); },
          "collider"_a)
      .def(
          "command_value",
          [](Self& self, Name actuator, Name key) { return reading_of(self->command_value(actuator, key)); },
          "actuator"_a, "key"_a, "What the actuator's signal or command was in the last step.");
}

template <class Loss>
py::dict gradient_of(Self& self, const Loss& loss, Monitor& monitor) {
  const auto simulation = self.lease();
  const std::int64_t steps = simulation->statistics().steps;
  const auto report = [&](int left) { monitor.report_or_throw(steps - left, steps); };
  return dict_of(without_gil([&] { return self.rollout.value().gradient(loss, report); }));
}

/// Each has a name, a step and weights.
using SeedList = std::vector<std::tuple<std::string, int, py::object>>;

py::dict pull_back(Self& self, const SeedList& positions, const SeedList& probes, Monitor& monitor) {
  const auto read = [](const std::string& argument, const std::string& name, int step, py::handle weights) {
    return Numbers(weights, argument + "[" + core::in_quotes(name) + "][" + std::to_string(step) + "]");
  };
  Seeds seeds;
  for (const auto& [body, step, weights] : positions) {
    seeds.positions.push_back({step, body, read("positions", body, step, weights).points()});
  }
  for (const auto& [probe, step, weights] : probes) {
    const std::vector<double> values = read("probes", probe, step, weights).values;
    seeds.probes.push_back({step, probe, Values::Map(values.data(), std::ssize(values))});
  }
  return gradient_of(self, seeds, monitor);
}

void bind_objective(py::module_& module) {
  struct Scorer {
    py::object simulation;
    Objective blank;
    Objective objective = blank;

    [[nodiscard]] Lease<Simulation> lease() const { return simulation.cast<Self&>().lease(); }
  };
  py::class_<Scorer>(module, "Objective",
                     "An expression of a simulation's parameters and probes, such as \"curl\" or \"mean(tip.y)\".")
      .def(py::init([](Self& self, Name expression) {
             return Scorer{py::cast(&self), {*self.lease(), expression}};
           }),
           "simulation"_a, "expression"_a)
      .def_property_readonly(
          "averages", [](const Scorer& scorer) { return scorer.objective.averages(); },
          "Whether it has a mean(), and so must observe every step.")
      .def(
          "observe", [](Scorer& scorer) { scorer.objective.observe(*scorer.lease()); },
          "Counts the step that the simulation has just taken.")
      .def(
          "forget", [](Scorer& scorer) { scorer.objective = scorer.blank; }, "Starts its means afresh.")
      .def_property_readonly("value", [](const Scorer& scorer) { return scorer.objective.value(*scorer.lease()); });
}

}  // namespace

void bind_simulation(py::module_& module) {
  const py::class_<Simulation::Snapshot> snapshot(module, "Snapshot", "A moment of one simulation, to go back to.");
  Class type(module, "Simulation");
  type.def(py::init(&start))
      .def(py::init([](GuardedBatch& batch, int index) { return Self(batch->environment(index), batch.owner()); }))
      .def("_gradient", gradient_of<std::string>)
      .def("_pull_back", pull_back);
  bind_time(type);
  bind_commands(type);
  bind_reading(type);
  bind_objective(module);
}

}  // namespace pliant::python
