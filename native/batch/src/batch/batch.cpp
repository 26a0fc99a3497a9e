// Batch: construction, stepping and resetting.

#include <algorithm>
#include <numeric>
#include <utility>

#include "batch/impl.hpp"

namespace pliant {

Batch batch::make_batch(const Machine& machine, const std::vector<Scene>& scenes) {
  const int count = static_cast<int>(scenes.size());
  const BatchObserver no_observer;
  Tracker tracker(no_observer, count);
  auto impl = std::make_unique<Batch::Impl>(machine);
  const auto scene_at = [&](int i) { return scenes[i]; };
  impl->fill({0, count}, scene_at, {}, tracker);
  return Batch(std::move(impl));
}

Batch::Batch(const std::vector<Scene>& scenes, const BatchOptions& options)
    : Batch(batch::make_batch(batch::Machine(options), scenes)) {}
Batch::Batch(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Batch::Batch(Batch&&) noexcept = default;
Batch& Batch::operator=(Batch&&) noexcept = default;
Batch::~Batch() = default;

int Batch::size() const { return impl_->size(); }
const BackendChoice& Batch::backend() const { return impl_->machine.choice(); }
Status Batch::status(int index) const { return impl_->at(index).status(); }
BatchResult Batch::result(int index) const { return impl_->at(index).result(); }

Simulation Batch::environment(int index) {
  const batch::Environment& environment = impl_->at(index);
  if (environment.mistake) throw InputError(*environment.mistake);
  return Simulation(environment.engine);
}

void Batch::step(int count) {
  if (count < 0) throw InputError("the number of steps must not be negative, but is " + std::to_string(count) + ".");
  const BatchObserver no_observer;
  batch::Tracker tracker(no_observer, size());
  for (batch::Environment& environment : impl_->environments) {
    if (environment.steps() != environment.left_at) environment.counted_from = environment.steps();
  }
  const auto steps_for = [&](const batch::Environment& environment) {
    return std::max<std::int64_t>(0, environment.counted_from + count - environment.steps());
  };
  impl_->advance(steps_for, tracker);
  for (batch::Environment& environment : impl_->environments) {
    environment.left_at = environment.steps();
    if (tracker.is_complete())
      environment.counted_from = std::min(environment.counted_from + count, environment.left_at);
  }
  if (!tracker.is_complete()) throw Interrupted();
}

bool Batch::run(const BatchObserver& observer) {
  batch::Tracker tracker(observer, size());
  tracker.start(backend());
  for (const batch::Environment& environment : impl_->environments) tracker.expect(environment.steps_left());
  if (tracker.carry_on()) impl_->advance(&batch::Environment::steps_left, tracker);
  tracker.carry_on();
  return tracker.is_complete();
}

void Batch::reset() {
  std::vector<int> all(size());
  std::iota(all.begin(), all.end(), 0);
  reset(all);
}

void Batch::reset(const std::vector<int>& environments) {
  std::vector<Simulation::Impl*> engines;
  std::vector<bool> is_listed(size());
  for (const int index : environments) {
    Simulation::Impl* engine = impl_->at(index).engine.get();
    if (engine != nullptr && !is_listed[index]) engines.push_back(engine);
    is_listed[index] = true;
  }
  // A reset needs nothing that the back end holds. One that is interrupted leaves its engine as it was.
  std::vector<core::Engine*> replaced(engines.size());
  const auto forget_replaced = [&] {
    std::erase(replaced, nullptr);
    impl_->backend->forget(replaced);
  };
  try {
    impl_->machine.threads().for_each(static_cast<int>(engines.size()), [&](int i) {
      engines[i]->reset();
      engines[i]->failure.clear();
      replaced[i] = engines[i];
    });
  } catch (...) {
    forget_replaced();
    throw;
  }
  forget_replaced();
}

}  // namespace pliant
