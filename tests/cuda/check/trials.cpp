#include "cuda/check/trials.hpp"

#include <iomanip>

#include "cuda/check/engines.hpp"
#include "cuda/device.hpp"
#include "native/batch/src/batch/stopwatch.hpp"

namespace pliant::cuda {
namespace {

using batch::Stopwatch;

/// Returns the steps taken.
std::int64_t run_for(double seconds, core::Backend& backend, const std::vector<core::StepJob>& step_jobs,
                     bool reads_motion) {
  const Stopwatch watch;
  std::int64_t total = 0;
  const auto carry_on = [&](std::int64_t steps) {
    total = steps;
    return watch.seconds() < seconds;
  };
  backend.advance(step_jobs, {[](int, const core::Outcome&) {}, carry_on, reads_motion});
  return total;
}

/// Feeds a reading back into gravity, which any scene has, too faintly to change the work of a step.
void steer(core::Engine& engine) {
  const core::State& state = engine.state();
  const int channel = engine.model().gravity;
  const double reading = state.readings.empty() ? 0 : state.readings[0].x;
  engine.commands().values[channel] = 1e-9 * core::sin(reading + static_cast<double>(state.counters.steps));
  engine.commands().has_value[channel] = 1;
}

std::int64_t control_for(double seconds, core::Backend& backend, std::vector<core::StepJob> step_jobs) {
  const Stopwatch watch;
  std::int64_t total = 0;
  for (std::int64_t step = 1, last = step_jobs[0].goal; step <= last && watch.seconds() < seconds; ++step) {
    for (core::StepJob& step_job : step_jobs) {
      steer(*step_job.engine);
      step_job.goal = step;
    }
    total += run_for(core::infinity, backend, step_jobs, false);
  }
  return total;
}

}  // namespace

bool compare_with_cpu(const Trial& trial, const std::vector<NamedScene>& scenes, int lanes) {
  std::vector<Scene> documents(scenes.size());
  for (std::size_t i = 0; i < scenes.size(); ++i) documents[i] = scenes[i].scene;
  const Engines engines = make_engines(documents);
  const Stopwatch watch;
  const auto backend = open_on(on_all_cores, trial.open_device(), {.lanes = lanes});
  run_for(trial.seconds, *backend, whole_runs(engines), false);
  const bool was_cut_short = watch.seconds() >= trial.seconds;
  backend->fetch_motion(pointers_to(engines));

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

Timing time_batch(const std::function<std::unique_ptr<core::Backend>()>& open, const Scene& scene,
                  const BatchShape& shape, double seconds) {
  const Stopwatch set_up;
  const Engines engines = make_engines(std::vector<Scene>(shape.environments, scene));
  const std::unique_ptr<core::Backend> backend = open();
  const std::vector<core::StepJob> step_jobs = whole_runs(engines);
  run_for(0, *backend, step_jobs, false);  // this only takes them there
  Timing timing{.set_up = set_up.seconds(), .total_steps = static_cast<double>(shape.environments * step_jobs[0].goal)};

  const Stopwatch run;
  timing.steps = static_cast<double>(shape.is_controlled ? control_for(seconds, *backend, step_jobs)
                                                         : run_for(seconds, *backend, step_jobs, true));
  timing.seconds = run.seconds();
  return timing;
}

void measure_throughput(const Trial& trial, const NamedScene& scene, const std::vector<BatchShape>& shapes,
                        double start_up) {
  trial.report << std::fixed << "\n## " << scene.name << "\n\nEnvironment-steps a second, beside all " << core_count()
               << " of the CPU's threads. The gain with set-up is of whole runs, and counts the start of CUDA.\n\n"
                  "| environments | lanes | stepping | GPU | CPU | gain | set-up, s: GPU | CPU | gain with set-up "
                  "| share timed: GPU | CPU |\n|---|---|---|---|---|---|---|---|---|---|---|\n";
  for (const BatchShape& shape : shapes) {
    const auto open_gpu = [&] { return open_on(on_all_cores, trial.open_device(), {.lanes = shape.lanes}); };
    Timing gpu = time_batch(open_gpu, scene.scene, shape, trial.seconds);
    gpu.set_up += start_up;
    const Timing cpu = time_batch(open_cpu, scene.scene, shape, trial.seconds);
    trial.report << "| " << shape.environments << " | " << (shape.lanes > 0 ? std::to_string(shape.lanes) : "auto")
                 << " | " << (shape.is_controlled ? "under a controller" : "free") << " | " << std::setprecision(0)
                 << gpu.rate() << " | " << cpu.rate() << " | " << std::setprecision(2);
    for (const double figure :
         {gpu.rate() / cpu.rate(), gpu.set_up, cpu.set_up, cpu.whole() / gpu.whole(), gpu.steps / gpu.total_steps})
      trial.report << figure << " | ";
    trial.report << cpu.steps / cpu.total_steps << " |\n" << std::flush;
  }
}

}  // namespace pliant::cuda
