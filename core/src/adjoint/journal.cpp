#include "adjoint/journal.hpp"

#include <algorithm>

#include "scene/limits.hpp"
#include "team/solo.hpp"

namespace pliant::core {
namespace {

/// About how many sets of positions take the room of a State and its factor.
constexpr int checkpoint_weight = 32;

template <class T>
bool are_equal(const Array<T>& a, const Array<T>& b) {
  return std::equal(a.begin(), a.end(), b.begin());
}

bool are_equal(const Commands& a, const Commands& b) {
  return are_equal(a.values, b.values) && are_equal(a.has_value, b.has_value) && are_equal(a.targets, b.targets) &&
         are_equal(a.has_targets, b.has_targets) && are_equal(a.forces, b.forces) &&
         are_equal(a.has_forces, b.has_forces);
}

}  // namespace

Journal::Journal(const Engine& engine, std::size_t memory)
    : stretch_(static_cast<int>(
          std::clamp<std::size_t>(memory / (sizeof(Vec2) * engine.model().point_count()), 1, limits::steps))),
      velocities_(engine.state().velocities) {
  start_stretch(engine);
}

bool Journal::matches(const Engine& engine) const {
  const State& state = engine.state();
  return state.counters.steps == steps() && are_equal(state.positions, positions_.back()) &&
         are_equal(state.velocities, velocities_);
}

void Journal::start_stretch(const Engine& engine) {
  checkpoints_.push_back({steps(), engine.progress()});
  positions_.assign(1, engine.state().positions);
}

void Journal::step(Engine& engine) {
  if (steps() - checkpoints_.back().step == stretch_) {
    if (steps() % (2 * stretch_) == 0 && checkpoint_weight * static_cast<int>(checkpoints_.size()) >= stretch_) {
      stretch_ *= 2;
      std::erase_if(checkpoints_, [&](const Checkpoint& checkpoint) { return checkpoint.step % stretch_ != 0; });
    }
    start_stretch(engine);
  }
  engine.step();
  const State& state = engine.state();
  const bool is_unchanged = !commands_.empty() && are_equal(*commands_.back(), state.commands);
  commands_.push_back(is_unchanged ? commands_.back() : std::make_shared<const Commands>(state.commands));
  positions_.push_back(state.positions);
  copy(Solo{}, velocities_, state.velocities);
}

void Journal::go_back(const Engine& engine, const std::function<void(const Moment&)>& visit) const {
  Vectors velocities = velocities_;
  const auto through = [&](const Checkpoint& start, const std::vector<Vectors>& positions) {
    for (int k = static_cast<int>(positions.size()) - 1; k > 0; --k) {
      if (k > 1) {
        add(Solo{}, velocities, positions[k - 1], -1, positions[k - 2]);
        scale(Solo{}, velocities, 1 / engine.model().dt, velocities);
      }
      const int step = start.step + k;
      visit({step, *commands_[step - 1], positions[k - 1], k > 1 ? velocities : start.progress.state.velocities,
             positions[k]});
    }
  };
  through(checkpoints_.back(), positions_);
  if (checkpoints_.size() == 1) return;

  Engine replay(engine);
  for (auto end = checkpoints_.end() - 1; end != checkpoints_.begin(); --end) {
    const Checkpoint& start = end[-1];
    replay.progress() = start.progress;
    std::vector<Vectors> positions{replay.state().positions};
    for (int step = start.step; step < end->step; ++step) {
      replay.commands() = *commands_[step];
      replay.step();
      positions.push_back(replay.state().positions);
    }
    through(start, positions);
  }
}

}  // namespace pliant::core
