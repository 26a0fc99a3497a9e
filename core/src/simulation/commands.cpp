// Commands that take the place of the scene's signals.

#include <initializer_list>

#include "simulation/impl.hpp"

namespace pliant {

using namespace core;

namespace {

void override_channels(Engine& engine, int channel, std::initializer_list<double> values, const std::string& what) {
  const Signals& signals = engine.model().signals;
  int signal = channel - signals.channel_of(0);
  for (const double value : values) {
    const std::string fault = domain_fault(signals.domains[signal++], value);
    if (!fault.empty()) throw InputError(std::string(what).append(" ").append(fault).append("."));
  }
  for (const double value : values) {
    engine.commands().values[channel] = value;
    engine.commands().has_value[channel++] = 1;
  }
}

void release_channels(Engine& engine, int channel, int count) {
  for (int i = 0; i < count; ++i) engine.commands().has_value[channel + i] = 0;
}

void drop_per_node_commands(Engine& engine, int actuator) {
  const Directory::Actuator& listed = engine.scene().directory.actuators[actuator];
  if (listed.drive >= 0) engine.commands().has_targets[listed.drive] = 0;
  if (listed.forces >= 0) engine.commands().has_forces[listed.forces] = 0;
}

std::string describe(std::string_view actuator, std::string_view key) {
  return "the " + std::string(key) + " of " + in_quotes(actuator);
}

void give(Simulation::Impl& engine, std::string_view actuator, std::string_view key,
          std::initializer_list<double> values) {
  const Directory::Command command = engine.command(actuator, key);
  const std::string what = describe(actuator, key);
  if (command.size != count_of(values)) {
    throw InputError(what + (command.size == 1 ? " is one number, not a vector." : " is a vector, not one number."));
  }
  override_channels(engine, command.channel, values, what);
  if (key != "active") drop_per_node_commands(engine, engine.actuator(actuator));
}

int actuator_of_type(const Simulation::Impl& engine, std::string_view name, std::string_view type) {
  const int index = engine.actuator(name);
  if (engine.summary().actuators[index].type == type) return index;
  throw InputError("this needs an actuator of type " + in_quotes(type) + ", but " + in_quotes(name) + " is of type " +
                   in_quotes(engine.summary().actuators[index].type) + ".");
}

int channel_of_collider(const Simulation::Impl& engine, std::string_view name) {
  return engine.model().drives[engine.scene().directory.collider_drives[engine.collider(name)]].translation;
}

}  // namespace

void Simulation::command(std::string_view actuator, std::string_view key, double value) {
  give(*impl_, actuator, key, {value});
}

void Simulation::command(std::string_view actuator, std::string_view key, const Eigen::Vector2d& value) {
  give(*impl_, actuator, key, {value.x(), value.y()});
}

void Simulation::set_targets(std::string_view hold, const Points& targets) {
  const int index = actuator_of_type(*impl_, hold, "hold");
  const int drive = impl_->scene().directory.actuators[index].drive;
  const Model& model = impl_->model();
  const Layout::Actuator& described = impl_->summary().actuators[index];
  const Range points = model.drives[drive].points;  // hidden ones last
  Impl::check_rows(targets, count_of(described.nodes), describe(hold, "targets"));
  Vectors x(model.point_count());
  Flags given(x.size());
  for (int i = 0; i < targets.rows(); ++i) {
    const int node = model.node_driven_by(points.first + i);
    x[node] = {targets(i, 0), targets(i, 1)};
    given[node] = 1;
  }
  impl_->check_shape(described.body, x, given, describe(hold, "targets"));
  interpolate_midsides(model, model.bodies[described.body], model.points.rest, x);
  for (int entry = points.first; entry < points.end(); ++entry)
    impl_->commands().targets[entry] = x[model.node_driven_by(entry)];
  impl_->commands().has_targets[drive] = 1;
}

void Simulation::set_forces(std::string_view force, const Points& forces) {
  const int index = actuator_of_type(*impl_, force, "force");
  const Range entries{impl_->scene().directory.actuators[index].forces,
                      count_of(impl_->summary().actuators[index].nodes)};
  Impl::check_rows(forces, entries.count, describe(force, "forces"));
  // The entries of hidden nodes come after these, and stay zero.
  for (int i = 0; i < entries.count; ++i) impl_->commands().forces[entries.first + i] = {forces(i, 0), forces(i, 1)};
  impl_->commands().has_forces[entries.first] = 1;
}

void Simulation::release(std::string_view actuator) {
  const int index = impl_->actuator(actuator);
  for (const Directory::Command& command : impl_->scene().directory.actuators[index].commands) {
    release_channels(*impl_, command.channel, command.size);
  }
  drop_per_node_commands(*impl_, index);
}

void Simulation::move_collider(std::string_view collider, const Eigen::Vector2d& position) {
  override_channels(*impl_, channel_of_collider(*impl_, collider), {position.x(), position.y()},
                    describe(collider, "position"));
}

void Simulation::release_collider(std::string_view collider) {
  release_channels(*impl_, channel_of_collider(*impl_, collider), 2);
}

void Simulation::set_gravity(const Eigen::Vector2d& gravity) {
  override_channels(*impl_, impl_->model().gravity, {gravity.x(), gravity.y()}, "gravity");
}

void Simulation::set_parameter(std::string_view name, double value) {
  const int index = find_named(impl_->summary().parameters, name, "parameter");
  if (!impl_->summary().parameters[index].live) {
    throw InputError("parameter " + in_quotes(name) +
                     " is built into the model. Set it on the Scene, and make a new Simulation.");
  }
  if (!is_finite(value))
    throw InputError("parameter " + in_quotes(name) + " " + domain_fault(Domain::any, value) + ".");
  impl_->commands().values[index] = value;
}

}  // namespace pliant
