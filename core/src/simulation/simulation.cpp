// A simulation's life and its time.

#include "simulation/impl.hpp"

namespace pliant {

using namespace core;

struct Simulation::Snapshot::Data {
  std::shared_ptr<const int> identity;
  Engine::Progress progress;
};

Simulation::Simulation(const Scene& scene) : impl_(std::make_shared<Impl>(compile(scene), nullptr)) {}
Simulation::Simulation(std::shared_ptr<Impl> impl) : impl_(std::move(impl)) {}
Simulation::Simulation(Simulation&&) noexcept = default;
Simulation& Simulation::operator=(Simulation&&) noexcept = default;
Simulation::~Simulation() = default;

const Layout& Simulation::layout() const { return impl_->whole_layout(); }

void Simulation::step() { impl_->recalled().step(); }

void Simulation::set_threads(int count) {
  if (count < 0) throw InputError("the number of threads must be 1 or more, or 0 for every core.");
  impl_->set_threads(count);
}

void Simulation::run() {
  while (impl_->state().counters.steps < impl_->summary().steps) step();
}

void Simulation::reset() {
  impl_->recalled().reset();
  impl_->failure.clear();
}

Simulation::Snapshot Simulation::snapshot() const {
  Snapshot snapshot;
  snapshot.data_ =
      std::make_shared<const Snapshot::Data>(Snapshot::Data{impl_->identity, impl_->recalled().progress()});
  return snapshot;
}

void Simulation::restore(const Snapshot& snapshot) {
  if (!snapshot.data_ || snapshot.data_->identity != impl_->identity) {
    throw InputError("this snapshot was not taken from this simulation.");
  }
  impl_->recalled().progress() = snapshot.data_->progress;
  impl_->failure.clear();
}

double Simulation::time() const { return static_cast<double>(impl_->state().counters.steps) * impl_->model().dt; }

Statistics Simulation::statistics() const {
  const Counters& counters = impl_->state().counters;
  return {counters.steps,          counters.unconverged_steps, counters.iterations,
          counters.factorizations, counters.analyses,          counters.substeps};
}

}  // namespace pliant
