// Prints what can be counted of the GPU's path without one: the host's time, the bus's traffic, and the solves' chain.

#include <cstdio>
#include <cstring>
#include <utility>

#include "batch/impl.hpp"
#include "batch/stopwatch.hpp"
#include "cuda/backend.hpp"
#include "cuda/launcher.hpp"
#include "cuda/report.hpp"
#include "driver/driver.hpp"
#include "team/solo.hpp"
#include "tests/cuda/longest_chain.hpp"

namespace pliant::bench {
namespace {

constexpr int gpu_environments = 4096;

struct DeviceMeter {
  bool is_in_parallel = false;
  double bytes = 0;
  double seconds = 0;
  double serial_seconds = 0;
};

/// It counts steps without taking them, and meters its own time so that this can be left out. It holds as many lanes
/// as an H100.
class InstantDevice final : public cuda::Device {
 public:
  explicit InstantDevice(DeviceMeter& meter) : meter_(meter) {}

  [[nodiscard]] std::string name() const override { return "a device that takes no time"; }
  [[nodiscard]] std::size_t free_memory() const override { return std::size_t{80} << 30; }
  [[nodiscard]] std::size_t stack_to_reserve() const override { return 0; }
  [[nodiscard]] int resident_blocks(int lanes) const override { return 132 * 2 * cuda::max_lanes / lanes; }

  std::byte* allocate(std::size_t bytes) override {
    return reinterpret_cast<std::byte*>(allocations_.emplace_back(new Page[bytes / sizeof(Page) + 1]).get());
  }
  void upload(std::byte* to, const void* from, std::size_t bytes) override { transfer(to, from, bytes); }
  void download(void* to, const std::byte* from, std::size_t bytes) override { transfer(to, from, bytes); }

  void copy(const cuda::CopyRegion* regions, int count) override {
    off_the_clock([&] {
      for (int i = 0; i < count; ++i) std::memcpy(regions[i].to, regions[i].from, regions[i].bytes);
    });
  }

  void run(const cuda::Launch& launch, int /*blocks*/, int /*lanes*/) override {
    off_the_clock([&] {
      for (const cuda::Job* job = launch.jobs; job != launch.jobs + launch.job_count; ++job) {
        job->environment->state->counters.steps = job->goal;
        cuda::write_report({}, *job->environment->state, job->report);
      }
      *launch.next_job = launch.job_count;
    });
  }

 private:
  struct alignas(256) Page {
    std::byte bytes[256];
  };

  void transfer(void* to, const void* from, std::size_t bytes) {
    meter_.bytes += static_cast<double>(bytes);
    off_the_clock([&] { std::memcpy(to, from, bytes); });
  }

  void off_the_clock(const auto& work) {
    const batch::Stopwatch watch;
    work();
    const double seconds = watch.seconds();
    meter_.seconds += seconds;
    if (!meter_.is_in_parallel) meter_.serial_seconds += seconds;
  }

  DeviceMeter& meter_;
  std::vector<std::unique_ptr<Page[]>> allocations_;
};

/// On one thread, so that the time in parallel loops is all of their work.
batch::Machine instant_machine(DeviceMeter& meter) {
  const auto open = [&meter](const core::ParallelFor& parallel_for) {
    const auto noting = [&meter, parallel_for](int count, const std::function<void(int)>& body) {
      meter.is_in_parallel = true;
      parallel_for(count, body);
      meter.is_in_parallel = false;
    };
    return cuda::open_on(noting, std::make_unique<InstantDevice>(meter), {});
  };
  return {{BackendKind::cuda, 1}, open};
}

struct HostCost {
  double serial = core::infinity;
  double all = core::infinity;
  double bytes = 0;
};

void count_host(const Scene& scene) {
  DeviceMeter meter;
  const batch::Machine machine = instant_machine(meter);
  Batch beams = batch::make_batch(machine, std::vector(gpu_environments, scene));
  const auto print = [&](const char* name, int rounds, const auto& prepare, const auto& work) {
    HostCost best;
    for (int round = 0; round < rounds; ++round) {
      prepare();
      meter = {};
      const double parallel = machine.threads().parallel_seconds();
      const batch::Stopwatch watch;
      work();
      const double seconds = watch.seconds();
      const double serial = seconds - (machine.threads().parallel_seconds() - parallel) - meter.serial_seconds;
      best = {std::min(best.serial, serial), std::min(best.all, seconds - meter.seconds), meter.bytes};
    }
    std::printf("%-32s %10.2f %10.2f %10.0f\n", name, 1e6 * best.serial / gpu_environments,
                1e6 * best.all / gpu_environments, best.bytes / gpu_environments);
    std::fflush(stdout);
  };
  int step = 0;
  const auto control = [&] {
    beams.command("cable", "tension", (++step / 3.0 - 100 * beams.probe("tip").col(1).array()).matrix());
    beams.step();
  };
  const auto reset = [&] { beams.reset(); };
  const auto admit = [&] { beams.step(); };

  std::printf("\n%-32s %10s %10s %10s\n", "GPU: for each of 4,096 beams", "serial, us", "all, us", "bus, bytes");
  print("admission", 3, reset, admit);
  print("reset", 3, admit, reset);
  print("probe, command and step", 30, control, control);
  print("positions, on demand", 3, control, [&] { return beams.positions("beam"); });
}

/// Counts a run's solves.
struct CountingFactor : core::BlockFactor {
  int solves = 0;

  void solve(const core::Solo& team, core::Vectors& x, core::FactorScratch& scratch) {
    ++solves;
    BlockFactor::solve(team, x, scratch);
  }
};

void count_chain(const char* name, const Scene& scene) {
  using namespace core;
  const CompiledScene compiled = compile(scene);
  const Solo team;
  const Topology topology(compiled.model);
  State state(compiled.model, topology);
  Workspace work(compiled.model, topology);
  CountingFactor factor;
  const Context<Solo> context{team, compiled.model, topology, state, work};
  drive_start(context, factor, [&] { serve(context, factor, {Outcome::needs_pattern}); });
  while (state.counters.steps < compiled.layout.steps) {
    if (!drive_step(context, factor).is_done()) throw SolveError("the beam did not converge.");
  }

  DeviceMeter meter;
  InstantDevice device(meter);
  cuda::Heap heap(device);
  const int chosen = cuda::Launcher(device, heap, {}).choose_lanes(gpu_environments, compiled.model.point_count());
  const Schedule schedule(factor.structure());
  const double solves = static_cast<double>(factor.solves) / compiled.layout.steps;
  std::printf("%-32s %10.2f", name, solves);
  for (int lanes = cuda::warp_lanes; lanes <= cuda::max_lanes; lanes *= 2)
    std::printf(" %9.0f%c", solves * longest_chain(schedule, lanes), lanes == chosen ? '*' : ' ');
  std::printf("\n");
}

void print_counts() {
  Scene beam = Scene::load(PLIANT_SOURCE_DIR "/examples/tendon_beam.json");
  count_host(beam);

  std::printf("\n%-32s %10s %10s %10s %10s %10s\n", "GPU: blocks in a step's chain", "solves", "32 lanes ", "64 ",
              "128 ", "256 ");
  count_chain("tendon_beam", beam);
  beam.set("integrator", "euler");
  beam.set("materials.silicone.viscosity", 0);
  beam.set("bodies[0].order", 1);
  beam.set("bodies[0].pixels.diagonals", "rising");
  count_chain("on triangles, in whole steps", beam);
  std::printf("* the lanes that each of 4,096 is given\n");
}

}  // namespace
}  // namespace pliant::bench

int main() try {
  pliant::bench::print_counts();
  return 0;
} catch (const std::exception& error) {
  std::printf("error: %s\n", error.what());
  return 1;
}
