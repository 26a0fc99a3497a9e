#include "batch/auto_backend.hpp"

#include <algorithm>
#include <utility>

#include "batch/fallback_backend.hpp"
#include "batch/sample.hpp"
#include "batch/stopwatch.hpp"
#include "cuda/device.hpp"
#include "pliant/interruption.hpp"

namespace pliant::batch {
namespace {

std::int64_t steps_to_goals(const std::vector<core::StepJob>& step_jobs) {
  std::int64_t steps = 0;
  for (const auto& [engine, goal] : step_jobs) steps += goal - engine->state().counters.steps;
  return steps;
}

}  // namespace

AutoBackend::AutoBackend(const Threads& threads, Open open_gpu, std::shared_ptr<Selection> selection)
    : threads_(threads),
      open_gpu_(std::move(open_gpu)),
      selection_(std::move(selection)),
      present_(std::make_unique<CpuBackend>(threads)) {
  if (selection_->choice.kind != BackendKind::cuda) return;
  try {
    move_to(open_gpu_());
  } catch (const std::exception& error) {
    announce(on_cpu(error.what(), true));
  }
}

void AutoBackend::advance(const std::vector<core::StepJob>& step_jobs, const core::Watcher& watcher) {
  if (selection_->has_tried_gpu) return present_->advance(step_jobs, watcher);
  Handover call(step_jobs, watcher);
  const Outlook outlook = run_on_cpu(call);
  if (outlook.environments == 0) return;
  call.next_turn();
  if (call.running() == 0) return;

  try {
    announce(try_gpu(call, outlook));
  } catch (const cuda::NoGpu& error) {
    // That is most machines, and is no news.
    selection_->choice = on_cpu(error.what(), false);
    selection_->has_tried_gpu = true;
  }
  present_->advance(call.step_jobs(), call.watcher());
}

bool AutoBackend::repays_a_trial(const Outlook& outlook, double seconds, std::int64_t steps) const {
  const AutoPolicy& policy = selection_->policy;
  const double pace = steps > 0 ? seconds / static_cast<double>(steps) : 0;
  const bool knows_pace = seconds >= policy.seconds / 20;
  return outlook.environments >= policy.environments && knows_pace && pace * outlook.steps >= policy.seconds &&
         policy.sample_share * outlook.steps >= policy.environments * Sample::steps;
}

AutoBackend::Outlook AutoBackend::run_on_cpu(Handover& call) {
  const core::Watcher relay = call.watcher();
  const std::int64_t asked = steps_to_goals(call.step_jobs());
  const Stopwatch watch;
  Outlook found;
  const auto has_found = [&](std::int64_t steps) {
    const std::int64_t so_far = selection_->cpu_steps + steps;
    // A controller does not say how long it will go on. As much again is the guess that costs least when it is wrong.
    const bool is_open_ended = relay.steps_ahead == 0;
    const auto ahead = static_cast<double>(is_open_ended ? std::max(asked - steps, so_far) : relay.steps_ahead - steps);
    const double in_stay = is_open_ended ? ahead : static_cast<double>(asked - steps);
    const Outlook outlook{call.running(), ahead, in_stay / std::max(call.running(), 1)};
    if (repays_a_trial(outlook, selection_->cpu_seconds + watch.seconds(), so_far)) found = outlook;
    return found.environments > 0;
  };
  if (has_found(0)) return found;

  core::Watcher timing = relay;
  timing.carry_on = [&](std::int64_t steps) { return relay.carry_on(steps) && !has_found(steps); };
  try {
    present_->advance(call.step_jobs(), timing);
  } catch (const Interrupted&) {
    if (found.environments == 0) throw;
  }
  selection_->cpu_seconds += watch.seconds();
  selection_->cpu_steps += asked - steps_to_goals(call.step_jobs());
  return found;
}

/// Spread over the jobs, and as many as would fill a GPU, if time and memory allow.
std::vector<const core::Engine*> AutoBackend::sample_of(const Handover& call, const Outlook& outlook) const {
  constexpr double most = 1024;
  const std::vector<core::StepJob>& step_jobs = call.step_jobs();
  const double affordable = selection_->policy.sample_share * outlook.steps / Sample::steps;
  const std::size_t count = std::min(step_jobs.size(), static_cast<std::size_t>(std::min(most, affordable)));
  const std::size_t room = present_->free_memory() / 4;
  std::vector<const core::Engine*> engines;
  for (std::size_t i = 0, bytes = 0; i < count && bytes <= room; ++i) {
    const core::Engine* engine = engines.emplace_back(step_jobs[i * step_jobs.size() / count].engine);
    bytes += 2 * core::own_bytes(core::ArrayVisitor::arrays_of(&engine->progress()));
  }
  return engines;
}

BackendChoice AutoBackend::try_gpu(Handover& call, const Outlook& outlook) {
  try {
    std::unique_ptr<core::Backend> gpu = open_gpu_();
    const std::string name = gpu->description();
    const double gain = selection_->policy.least_gain;
    const auto carry_on = [&] { return call.watcher().carry_on(0); };
    const Sample sample = take_sample(sample_of(call, outlook), threads_, *gpu, 1 / gain, carry_on);
    if (sample.gpu_pace < core::infinity && !sample.has_same_bits)
      return on_cpu("a sample on the GPU (" + name + ") did not have the CPU's bits. Please report this.", true);
    if (gain * (sample.gpu_pace + sample.admission / outlook.steps_each) > sample.cpu_pace)
      return on_cpu("a sample was not enough quicker on the GPU (" + name + ")", false);
    move_to(std::move(gpu));
    return {BackendKind::cuda, name, "a sample had the CPU's bits there, and was quicker"};
  } catch (const Interrupted&) {
    throw;
  } catch (const cuda::NoGpu&) {
    throw;
  } catch (const std::exception& error) {
    if (call.thrown()) std::rethrow_exception(call.thrown());
    return on_cpu(error.what(), true);
  }
}

void AutoBackend::move_to(std::unique_ptr<core::Backend> gpu) {
  present_ = std::make_unique<FallbackBackend>(threads_, std::move(gpu), selection_->policy.longest_replay,
                                               [this](const std::string& reason) { announce(on_cpu(reason, true)); });
}

BackendChoice AutoBackend::on_cpu(std::string reason, bool is_fallback) const {
  return {BackendKind::cpu, CpuBackend(threads_).description(), std::move(reason), is_fallback};
}

void AutoBackend::announce(BackendChoice choice) {
  selection_->choice = std::move(choice);
  selection_->has_tried_gpu = true;
  if (selection_->reconsidered) selection_->reconsidered(selection_->choice);
}

}  // namespace pliant::batch
