#include "adjoint/checkpoints.hpp"

#include <algorithm>
#include <optional>
#include <utility>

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

Checkpoints::Checkpoints(const Engine& engine, std::size_t memory)
    : segment_length_(static_cast<int>(
          std::clamp<std::size_t>(memory / (sizeof(Vec2) * engine.model().point_count()), 1, limits::steps))),
      channel_count_(engine.model().signals.named_channels()),
      probe_count_(engine.model().probes.size()),
      velocities_(engine.state().velocities) {
  start_segment(engine);
  add_readings(engine.state());
}

void Checkpoints::Segment::add(const State& state) {
  positions.push_back(state.positions);
  internal.push_back(state.internal);
  if (velocities.empty() || !state.earlier_velocities.empty()) velocities.push_back(state.velocities);
}

void Checkpoints::add_readings(const State& state) {
  channels_.insert(channels_.end(), state.channels.begin(), state.channels.begin() + channel_count_);
  readings_.insert(readings_.end(), state.readings.begin(), state.readings.end());
}

bool Checkpoints::matches(const Engine& engine) const {
  const State& state = engine.state();
  return state.counters.steps == steps() && are_equal(state.positions, last_segment_.positions.back()) &&
         are_equal(state.velocities, velocities_);
}

void Checkpoints::start_segment(const Engine& engine) {
  checkpoints_.push_back({steps(), engine.progress()});
  last_segment_ = {};
  last_segment_.add(engine.state());
}

void Checkpoints::step(Engine& engine) {
  if (steps() - checkpoints_.back().step == segment_length_) {
    if (steps() % (2 * segment_length_) == 0 &&
        checkpoint_weight * static_cast<int>(checkpoints_.size()) >= segment_length_) {
      segment_length_ *= 2;
      std::erase_if(checkpoints_, [&](const Checkpoint& checkpoint) { return checkpoint.step % segment_length_ != 0; });
    }
    start_segment(engine);
  }
  engine.step();
  const State& state = engine.state();
  const bool is_unchanged = !commands_.empty() && are_equal(*commands_.back(), state.commands);
  commands_.push_back(is_unchanged ? commands_.back() : std::make_shared<const Commands>(state.commands));
  last_segment_.add(state);
  add_readings(state);
  copy(Solo{}, velocities_, state.velocities);
}

StepRecord Checkpoints::record(const Checkpoint& start, const Segment& segment, int step, double dt) const {
  const State& first = start.progress.state;
  const int k = step - 1 - start.step;  // what it starts from
  StepRecord::Before before{segment.positions[k], velocities_,        {}, {}, channels(step - 1),
                            readings(step - 1),   segment.internal[k]};
  Vectors last_step = first.history.differences[0];
  if (k > 0) add(Solo{}, last_step, segment.positions[k], -1, segment.positions[k - 1]);
  if (!first.earlier_velocities.empty()) {
    before.last_step = last_step;
    before.earlier_velocities = k > 0 ? segment.velocities[k - 1] : first.earlier_velocities;
  }
  if (k < static_cast<int>(segment.velocities.size())) {
    before.velocities = segment.velocities[k];
  } else {
    scale(Solo{}, before.velocities, 1 / dt, last_step);
  }
  return {step, *commands_[step - 1], std::move(before), segment.positions[k + 1], readings(step)};
}

void Checkpoints::go_back(const Engine& engine, const std::function<void(const StepRecord&)>& visit) const {
  const auto through = [&](const Checkpoint& start, const Segment& segment) {
    for (int step = start.step + static_cast<int>(segment.positions.size()) - 1; step > start.step; --step) {
      visit(record(start, segment, step, engine.model().dt));
    }
  };
  through(checkpoints_.back(), last_segment_);

  std::optional<Engine> replay;
  for (auto end = checkpoints_.end() - 1; end != checkpoints_.begin(); --end) {
    const Checkpoint& start = end[-1];
    if (!replay) replay.emplace(engine);
    replay->progress() = start.progress;
    Segment segment;
    segment.add(replay->state());
    for (int step = start.step; step < end->step; ++step) {
      replay->commands() = *commands_[step];
      replay->step();
      segment.add(replay->state());
    }
    through(start, segment);
  }

  const State& first = checkpoints_.front().progress.state;
  visit({0,
         first.commands,
         {first.positions, first.velocities, {}, {}, channels(0), readings(0), Array<double>(first.internal.size())},
         first.positions,
         readings(0)});
}

}  // namespace pliant::core
