#include "adjoint/checkpoints.hpp"

#include <algorithm>
#include <iterator>
#include <optional>
#include <utility>

#include "scene/limits.hpp"

namespace pliant::core {
namespace {

/// About how many waypoints take the room of a State and its factor.
constexpr int checkpoint_weight = 16;

std::size_t waypoint_size(const Model& model) {
  return 2 * sizeof(Vec2) * model.point_count() + sizeof(double) * model.internal_variables;
}

}  // namespace

Checkpoints::Checkpoints(Engine& engine, std::size_t memory)
    : segment_length_(
          static_cast<int>(std::clamp<std::size_t>(memory / waypoint_size(engine.model()), 1, limits::steps))),
      channel_count_(engine.model().signals.named_channels()),
      probe_count_(engine.model().probes.size()) {
  engine.reset(recorder(engine, start_, 0));
  if (!start_.back().ends_step) start_.resize(1);  // it has not come to rest
  start_.front().ends_step = start_.size() == 1;
  start_.insert(start_.begin(), start_.front());
  last_segment_ = start_;
  start_segment(engine);
  add_readings(engine.state());
}

SubstepWatcher Checkpoints::recorder(const Engine& engine, Segment& segment, int step) {
  return [&engine, &segment, step](const Substep& substep) {
    const State& state = engine.state();
    segment.push_back(
        {substep, step, !is_within_step(state), state.positions, state.velocities, state.channels, state.internal});
  };
}

void Checkpoints::add_readings(const State& state) {
  channels_.insert(channels_.end(), state.channels.begin(), state.channels.begin() + channel_count_);
  readings_.insert(readings_.end(), state.readings.begin(), state.readings.end());
}

bool Checkpoints::matches(const Engine& engine) const {
  const State& state = engine.state();
  return state.counters.steps == steps() && state.positions == last_segment_.back().positions &&
         state.velocities == last_segment_.back().velocities;
}

void Checkpoints::start_segment(const Engine& engine) {
  last_segment_.erase(last_segment_.begin(), last_segment_.end() - 2);
  checkpoints_.push_back({steps(), engine.progress(), last_segment_});
}

void Checkpoints::step(Engine& engine) {
  if (count_of(last_segment_) - 2 >= segment_length_) {
    if (checkpoints_.size() % 2 == 0 && checkpoint_weight * count_of(checkpoints_) >= segment_length_) {
      segment_length_ *= 2;
      for (std::size_t i = 1; 2 * i < checkpoints_.size(); ++i) checkpoints_[i] = std::move(checkpoints_[2 * i]);
      checkpoints_.erase(checkpoints_.begin() + static_cast<std::ptrdiff_t>(checkpoints_.size() / 2),
                         checkpoints_.end());
    }
    start_segment(engine);
  }
  Segment waypoints;  // a step that fails leaves none
  engine.step(recorder(engine, waypoints, steps() + 1));
  std::move(waypoints.begin(), waypoints.end(), std::back_inserter(last_segment_));
  const State& state = engine.state();
  const bool is_unchanged = !commands_.empty() && *commands_.back() == state.commands;
  commands_.push_back(is_unchanged ? commands_.back() : std::make_shared<const Commands>(state.commands));
  add_readings(state);
}

void Checkpoints::go_back(const Segment& segment, const std::function<void(const StepRecord&)>& visit) const {
  for (std::size_t k = segment.size() - 1; k >= 2; --k) {
    const int step = segment[k].step;
    const Commands& commands = step > 0 ? *commands_[step - 1] : checkpoints_.front().progress.state.commands;
    visit({segment[k - 2], segment[k - 1], segment[k], commands, readings(max(step - 1, 0)), readings(step)});
  }
}

void Checkpoints::go_back(const Engine& engine, const std::function<void(const StepRecord&)>& visit) const {
  go_back(last_segment_, visit);
  std::optional<Engine> replay;
  for (auto end = checkpoints_.end() - 1; end != checkpoints_.begin(); --end) {
    const Checkpoint& start = end[-1];
    if (!replay) replay.emplace(engine);
    replay->progress() = start.progress;
    Segment segment = start.lead_in;
    for (int step = start.step; step < end->step; ++step) {
      replay->commands() = *commands_[step];
      replay->step(recorder(*replay, segment, step + 1));
    }
    go_back(segment, visit);
  }
  go_back(start_, visit);
  visit({start_[0], start_[0], start_[0], checkpoints_.front().progress.state.commands, readings(0), readings(0)});
}

}  // namespace pliant::core
