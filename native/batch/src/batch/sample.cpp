#include "batch/sample.hpp"

#include <algorithm>
#include <memory>

#include "batch/cpu_backend.hpp"
#include "batch/stopwatch.hpp"
#include "cuda/same_bits.hpp"
#include "pliant/interruption.hpp"

namespace pliant::batch {
namespace {

/// Copies of the engines, on one back end.
class Contender {
 public:
  Contender(const std::vector<const core::Engine*>& originals, const Threads& threads, core::Backend& backend,
            const std::function<bool()>& carry_on)
      : originals_(originals),
        backend_(backend),
        carry_on_(carry_on),
        copies_(originals.size()),
        endings_(originals.size()) {
    threads.for_each(static_cast<int>(copies_.size()),
                     [&](int i) { copies_[i] = std::make_unique<core::Engine>(*originals[i]); });
  }

  /// To that many steps past the originals. Returns the seconds taken, or infinity if they would exceed the limit.
  double run(int steps, double limit = core::infinity) {
    std::vector<core::StepJob> step_jobs;
    for (std::size_t i = 0; i < copies_.size(); ++i)
      step_jobs.push_back({copies_[i].get(), originals_[i]->state().counters.steps + steps});
    const Stopwatch watch;
    bool is_cancelled = false;
    const auto carry_on = [&](std::int64_t /*steps*/) {
      is_cancelled = is_cancelled || !carry_on_();
      return !is_cancelled && watch.seconds() <= limit;
    };
    backend_.advance(step_jobs,
                     {[&](int i, const core::Outcome& outcome) { endings_[i] = outcome.kind; }, carry_on, false});
    if (is_cancelled) throw Interrupted();
    const double seconds = watch.seconds();
    return seconds <= limit ? seconds : core::infinity;
  }

  /// Takes the copies off the back end.
  void withdraw() {
    std::vector<core::Engine*> engines;
    for (const auto& copy : copies_) engines.push_back(copy.get());
    backend_.fetch_motion(engines);
    backend_.forget(engines);
  }

  [[nodiscard]] bool agrees_with(const Contender& other) const {
    const auto same = [](const auto& a, const auto& b) { return cuda::same_bits(*a, *b); };
    return endings_ == other.endings_ && std::equal(copies_.begin(), copies_.end(), other.copies_.begin(), same);
  }

 private:
  const std::vector<const core::Engine*>& originals_;
  core::Backend& backend_;
  const std::function<bool()>& carry_on_;
  std::vector<std::unique_ptr<core::Engine>> copies_;
  std::vector<core::Outcome::Kind> endings_;
};

}  // namespace

Sample take_sample(const std::vector<const core::Engine*>& engines, const Threads& threads, core::Backend& gpu,
                   double patience, const std::function<bool()>& carry_on) {
  CpuBackend cpu(threads);
  Contender on_cpu(engines, threads, cpu, carry_on);
  Contender on_gpu(engines, threads, gpu, carry_on);
  const double admission = on_gpu.run(0);
  on_gpu.run(1);
  on_cpu.run(1);
  const double cpu_seconds = on_cpu.run(Sample::steps);
  const double gpu_seconds = on_gpu.run(Sample::steps, patience * cpu_seconds);
  on_gpu.withdraw();

  const auto count = static_cast<double>(engines.size());
  const double steps = count * (Sample::steps - 1);
  return {on_gpu.agrees_with(on_cpu), cpu_seconds / steps, gpu_seconds / steps, admission / count};
}

}  // namespace pliant::batch
