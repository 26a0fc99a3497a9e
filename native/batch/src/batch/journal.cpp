#include "batch/journal.hpp"

#include <cstring>
#include <utility>

namespace pliant::batch {

Journal::Journal(core::Engine& engine)
    : engine_(engine),
      commands_(engine.commands()),
      first_step_(engine.state().counters.steps),
      checkpoint_bytes_(core::own_bytes(core::ArrayVisitor::arrays_of(&engine.progress()))),
      checkpoint_(core::Pool::share_again(engine.progress())) {}

void Journal::note_commands() {
  commands_.for_each_change([&](const cuda::CommandWatch::Change& change, const std::byte* bytes) {
    bytes_.insert(bytes_.end(), bytes, bytes + change.bytes);
    entries_.push_back({engine_.state().counters.steps, change});
  });
}

bool Journal::is_longer_than(std::int64_t steps) const {
  return engine_.state().counters.steps - first_step_ > steps ||
         entries_.size() * sizeof(Entry) + bytes_.size() > checkpoint_bytes_;
}

void Journal::replay(const std::function<void()>& after_step) const {
  core::Engine twin(engine_);
  twin.progress() = core::Pool::share_again(checkpoint_);
  const auto step_to = [&](std::int64_t steps) {
    while (twin.state().counters.steps < steps) {
      twin.step();
      after_step();
    }
  };
  const std::vector<core::FoundArray> arrays = core::ArrayVisitor::arrays_of(&twin.commands());
  const std::byte* bytes = bytes_.data();
  for (const auto& [steps, change] : entries_) {
    step_to(steps);
    std::memcpy(static_cast<std::byte*>(arrays[change.array].storage->items) + change.offset, bytes, change.bytes);
    bytes += change.bytes;
  }
  step_to(engine_.state().counters.steps);
  if (has_failed_) twin.try_step();
  twin.commands() = engine_.commands();
  engine_.progress() = std::move(twin.progress());
}

}  // namespace pliant::batch
