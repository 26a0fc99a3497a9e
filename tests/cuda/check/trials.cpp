#include "cuda/check/trials.hpp"

#include <chrono>
#include <iomanip>

#include "cuda/check/engines.hpp"
#include "cuda/device.hpp"

namespace pliant::cuda {
namespace {

class Stopwatch {
 public:
  [[nodiscard]] double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

/// Returns the steps taken.
std::int64_t run_for(double seconds, core::Backend& backend, const std::vector<core::StepJob>& step_jobs) {
  const Stopwatch watch;
  std::int64_t total = 0;
  const auto carry_on = [&](std::int64_t steps) {
    total = steps;
    return watch.seconds() < seconds;
  };
  backend.advance(step_jobs, {[](int, const core::Outcome&) {}, carry_on});
  return total;
}

double cpu_steps_per_second(const Scene& scene) {
  core::Engine engine(core::compile(scene));
  const Stopwatch watch;
  while (engine.state().counters.steps < engine.scene().layout.steps) engine.step();
  return static_cast<double>(engine.state().counters.steps) / watch.seconds();
}

}  // namespace

bool compare_with_cpu(const Trial& trial, const std::vector<NamedScene>& scenes, int lanes) {
  std::vector<Scene> documents(scenes.size());
  for (std::size_t i = 0; i < scenes.size(); ++i) documents[i] = scenes[i].scene;
  const Engines engines = make_engines(documents);
  const Stopwatch watch;
  run_for(trial.seconds, *open_on(on_all_cores, trial.open_device(), {.lanes = lanes}), whole_runs(engines));
  const bool was_cut_short = watch.seconds() >= trial.seconds;

  std::vector<int> agrees(engines.size());
  on_all_cores(static_cast<int>(engines.size()), [&](int i) {
    core::Engine alone(core::compile(documents[i]));
    const std::int64_t steps = was_cut_short ? engines[i]->state().counters.steps : alone.scene().layout.steps;
    while (alone.state().counters.steps < steps && alone.try_step().kind <= core::Outcome::unconverged) {
    }
    agrees[i] = steps > 0 && same_bits(alone, *engines[i]) ? 1 : 0;
  });

  trial.report << "\n## Against the CPU, with " << lanes << " lanes\n\n| scene | steps | bits |\n|---|---|---|\n";
  bool all_agree = true;
  for (std::size_t i = 0; i < engines.size(); ++i) {
    const std::int64_t steps = engines[i]->state().counters.steps;
    const char* const fault = steps == 0 ? "NO STEP" : "DIFFERENT";
    trial.report << "| " << scenes[i].name << " | " << steps << " of " << engines[i]->scene().layout.steps << " | "
                 << (agrees[i] != 0 ? "same" : fault) << " |\n";
    all_agree = all_agree && agrees[i] != 0;
  }
  trial.report << std::flush;
  return all_agree;
}

void measure_throughput(const Trial& trial, const NamedScene& scene, const std::vector<BatchShape>& shapes) {
  const double cpu = cpu_steps_per_second(scene.scene);
  trial.report
      << std::fixed << std::setprecision(0) << "\n## " << scene.name << "\n\nOne CPU thread: " << cpu
      << " steps/s.\n\n| environments | lanes | environment-steps/s | × one CPU thread | share of the run timed "
         "| set-up, s | device memory, MiB |\n|---|---|---|---|---|---|---|\n";
  for (const auto [environments, lanes] : shapes) {
    std::unique_ptr<Device> owned = trial.open_device();
    const Device& device = *owned;
    const std::size_t free = device.free_memory();

    const Stopwatch set_up;
    const Engines engines = make_engines(std::vector<Scene>(environments, scene.scene));
    const auto backend = open_on(on_all_cores, std::move(owned), {.lanes = lanes});
    run_for(0, *backend, whole_runs(engines));  // this only takes them to the device
    const double set_up_seconds = set_up.seconds();

    const Stopwatch run;
    const auto steps = static_cast<double>(run_for(trial.seconds, *backend, whole_runs(engines)));
    const double rate = steps / run.seconds();
    const double share = steps / environments / static_cast<double>(engines[0]->scene().layout.steps);
    const double memory = static_cast<double>(free) - static_cast<double>(device.free_memory());
    trial.report << std::setprecision(0) << "| " << environments << " | "
                 << (lanes > 0 ? std::to_string(lanes) : "auto") << " | " << rate << " | " << std::setprecision(2)
                 << rate / cpu << " | " << share << " | " << set_up_seconds << " | " << std::setprecision(0)
                 << memory / (1 << 20) << " |\n"
                 << std::flush;
  }
}

}  // namespace pliant::cuda
