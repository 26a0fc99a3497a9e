// Commanding and reading all environments as flat arrays.

#include <algorithm>
#include <atomic>
#include <limits>
#include <map>
#include <mutex>
#include <numeric>
#include <utility>

#include "batch/impl.hpp"

namespace pliant {
namespace {

using batch::Environment;
using Chosen = std::vector<const Environment*>;

constexpr double missing = std::numeric_limits<double>::quiet_NaN();

InputError mistake_in(const Environment& environment, const InputError& error) {
  return InputError("environment " + std::to_string(environment.index) + ": " + error.what());
}

/// The environments that have a thing of this name. A name that none has is reported as a typo.
template <class Named>
Chosen those_with(const Batch::Impl& all, std::vector<Named> Layout::*list, std::string_view name, const char* thing) {
  Chosen chosen(all.size());
  all.machine.threads().for_each_brief(all.size(), [&](int i) {
    const Environment& environment = all.environments[i];
    if (!environment.engine) return;
    const std::vector<Named>& things = environment.engine->summary().*list;
    if (std::any_of(things.begin(), things.end(), [&](const Named& named) { return named.name == name; }))
      chosen[i] = &environment;
  });
  std::erase(chosen, nullptr);
  const auto is_valid = [](const Environment& environment) { return !environment.mistake; };
  if (!chosen.empty() || std::none_of(all.environments.begin(), all.environments.end(), is_valid)) return chosen;

  core::Words others;
  for (const Environment& environment : all.environments) {
    if (environment.engine && others.empty()) others = core::names_of(environment.engine->summary().*list);
  }
  throw InputError("no environment has a" + std::string(thing[0] == 'a' ? "n " : " ") + thing + " named " +
                   core::in_quotes(name) + "." + core::suggestion(name, others));
}

/// Calls give(simulation, index) for each, and rolls all of them back if one throws InputError.
template <class Give>
void command_all(const Batch::Impl& all, const Chosen& chosen, const Give& give) {
  const int count = static_cast<int>(chosen.size());
  std::vector<std::unique_ptr<core::Commands>> before(count);
  std::mutex refusing;
  std::map<int, InputError> mistakes;
  all.machine.threads().for_each_brief(count, [&](int i) {
    before[i] = std::make_unique<core::Commands>(chosen[i]->engine->commands());
    try {
      give(Simulation(chosen[i]->engine), chosen[i]->index);
    } catch (const InputError& error) {
      const std::lock_guard lock(refusing);
      mistakes.emplace(i, error);
    }
  });
  all.machine.threads().for_each_brief(count, [&](int i) {
    if (!mistakes.empty()) chosen[i]->engine->commands() = std::move(*before[i]);
    before[i].reset();
  });
  if (!mistakes.empty()) throw mistake_in(*chosen[mistakes.begin()->first], mistakes.begin()->second);
}

void expect_rows(Eigen::Index rows, int environments) {
  if (rows == environments) return;
  throw InputError("this needs " + std::to_string(environments) + " rows, one for each environment, but has " +
                   std::to_string(rows) + ".");
}

void command_nodes(const Batch::Impl& all, std::string_view actuator, const RaggedPoints& ragged,
                   void (Simulation::*set)(std::string_view, const Points&)) {
  const std::vector<std::int64_t>& offsets = ragged.offsets;
  if (offsets.size() != all.environments.size() + 1 || offsets.front() != 0 || offsets.back() != ragged.points.rows() ||
      !std::is_sorted(offsets.begin(), offsets.end())) {
    throw InputError("this needs " + std::to_string(all.size() + 1) +
                     " offsets, one more than there are environments, that go from 0 up to the number of points, " +
                     std::to_string(ragged.points.rows()) + ", and never down.");
  }
  command_all(all, those_with(all, &Layout::actuators, actuator, "actuator"), [&](Simulation simulation, int i) {
    (simulation.*set)(actuator, ragged.points.middleRows(offsets[i], offsets[i + 1] - offsets[i]));
  });
}

RaggedPoints read_nodes(const Batch::Impl& all, std::string_view body, core::Vectors core::State::*vectors) {
  const Chosen chosen = those_with(all, &Layout::bodies, body, "body");
  std::vector<std::int64_t> offsets(all.size() + 1);
  std::vector<core::Engine*> engines;
  for (const Environment* environment : chosen) {
    offsets[environment->index + 1] = environment->engine->nodes_of(body).count;
    engines.push_back(environment->engine.get());
  }
  all.backend->fetch_motion(engines);
  std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());

  Points points(offsets.back(), 2);
  all.machine.threads().for_each_brief(static_cast<int>(chosen.size()), [&](int i) {
    const Environment* environment = chosen[i];
    const core::Range nodes = environment->engine->nodes_of(body);
    points.middleRows(offsets[environment->index], nodes.count) =
        Eigen::Map<const Points>(&(environment->engine->state().*vectors)[nodes.first].x, nodes.count, 2);
  });
  return {std::move(points), std::move(offsets)};
}

}  // namespace

void Batch::command(std::string_view actuator, std::string_view key, const Rows& values) {
  expect_rows(values.rows(), size());
  if (values.cols() != 1 && values.cols() != 2) {
    throw InputError("a command has one column, or two for a vector, but this has " + std::to_string(values.cols()) +
                     ".");
  }
  command_all(*impl_, those_with(*impl_, &Layout::actuators, actuator, "actuator"), [&](Simulation simulation, int i) {
    if (values.cols() == 1) return simulation.command(actuator, key, values(i, 0));
    simulation.command(actuator, key, Eigen::Vector2d(values(i, 0), values(i, 1)));
  });
}

void Batch::set_targets(std::string_view hold, const RaggedPoints& targets) {
  command_nodes(*impl_, hold, targets, &Simulation::set_targets);
}

void Batch::set_forces(std::string_view force, const RaggedPoints& forces) {
  command_nodes(*impl_, force, forces, &Simulation::set_forces);
}

void Batch::move_collider(std::string_view collider, const Points& positions) {
  expect_rows(positions.rows(), size());
  command_all(*impl_, those_with(*impl_, &Layout::colliders, collider, "collider"), [&](Simulation simulation, int i) {
    simulation.move_collider(collider, {positions(i, 0), positions(i, 1)});
  });
}

void Batch::set_parameter(std::string_view name, const Values& values) {
  expect_rows(values.rows(), size());
  command_all(*impl_, those_with(*impl_, &Layout::parameters, name, "parameter"),
              [&](Simulation simulation, int i) { simulation.set_parameter(name, values[i]); });
}

Values Batch::times() const {
  Values times = Values::Constant(size(), missing);
  for (const Environment& environment : impl_->environments) {
    if (environment.engine) times[environment.index] = Simulation(environment.engine).time();
  }
  return times;
}

Rows Batch::probe(std::string_view name) const {
  Rows rows = Rows::Constant(size(), 2, missing);
  const Chosen chosen = those_with(*impl_, &Layout::probes, name, "probe");
  std::atomic<bool> has_vector = false;
  impl_->machine.threads().for_each_brief(static_cast<int>(chosen.size()), [&](int i) {
    const Values value = Simulation(chosen[i]->engine).probe(name);
    for (Eigen::Index k = 0; k < value.size(); ++k) rows(chosen[i]->index, k) = value[k];
    if (value.size() == 2 && !has_vector) has_vector = true;
  });
  return rows.leftCols(has_vector ? 2 : 1);
}

RaggedPoints Batch::positions(std::string_view body) const { return read_nodes(*impl_, body, &core::State::positions); }

RaggedPoints Batch::velocities(std::string_view body) const {
  return read_nodes(*impl_, body, &core::State::velocities);
}

}  // namespace pliant
