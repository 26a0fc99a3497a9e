// A simulation's life and its time.

#include "simulation/impl.hpp"

namespace pliant {

using namespace core;

void Simulation::Impl::refuse_name(std::string_view name, const Words& names, const char* thing) {
  throw InputError("there is no " + std::string(thing) + " named " + in_quotes(name) + "." + suggestion(name, names) +
                   " The scene has " + (names.empty() ? "none" : list_text(names, "and")) + ".");
}

void Simulation::Impl::check_rows(const Points& rows, int count, const std::string& what) {
  if (rows.rows() != count) {
    throw InputError(what + " need " + std::to_string(count) + " rows, one for each node, but have " +
                     std::to_string(rows.rows()) + ".");
  }
  for (int i = 0; i < count; ++i) {
    if (is_finite(Vec2{rows(i, 0), rows(i, 1)})) continue;
    throw InputError(what + " must be finite, but row " + std::to_string(i) + " is not.");
  }
}

Directory::Command Simulation::Impl::command(std::string_view name, std::string_view key) const {
  const int index = actuator(name);
  const Words keys(layout().actuators[index].commands.begin(), layout().actuators[index].commands.end());
  const int found = index_of(key, keys);
  if (found < 0) {
    throw InputError("actuator " + in_quotes(name) + " has no " + in_quotes(key) + "." + suggestion(key, keys) +
                     " It takes " + (keys.empty() ? "no command" : list_text(keys)) + ".");
  }
  return scene().directory.actuators[index].commands[found];
}

struct Simulation::Snapshot::Data {
  std::shared_ptr<const int> identity;
  Engine::Progress progress;
};

Simulation::Simulation(const Scene& scene) : impl_(std::make_unique<Impl>(compile(scene))) {}
Simulation::Simulation(Simulation&&) noexcept = default;
Simulation& Simulation::operator=(Simulation&&) noexcept = default;
Simulation::~Simulation() = default;

const Layout& Simulation::layout() const { return impl_->layout(); }

void Simulation::step() { impl_->step(); }

void Simulation::run() {
  while (impl_->state().counters.steps < layout().steps) step();
}

void Simulation::reset() { impl_->reset(); }

Simulation::Snapshot Simulation::snapshot() const {
  Snapshot snapshot;
  snapshot.data_ = std::make_shared<const Snapshot::Data>(Snapshot::Data{impl_->identity, impl_->progress()});
  return snapshot;
}

void Simulation::restore(const Snapshot& snapshot) {
  if (!snapshot.data_ || snapshot.data_->identity != impl_->identity) {
    throw InputError("this snapshot was not taken from this simulation.");
  }
  impl_->progress() = snapshot.data_->progress;
}

double Simulation::time() const { return static_cast<double>(impl_->state().counters.steps) * impl_->model().dt; }

Statistics Simulation::statistics() const {
  const Counters& counters = impl_->state().counters;
  return {counters.steps, counters.unconverged_steps, counters.iterations, counters.factorizations, counters.analyses};
}

}  // namespace pliant
