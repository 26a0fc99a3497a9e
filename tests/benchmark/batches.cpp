#include "batches.hpp"

#include <cstdio>
#include <limits>
#include <string>

#include "pliant/error.hpp"
#include "programs.hpp"

namespace pliant::bench {
namespace {

struct Design {
  const char* example;
  double modulus;  ///< of its silicone, Pa, about which a sweep goes; 0 for copies
};
constexpr Design designs[] = {{"tendon_beam", 0}, {"strip", 0}, {"pinch_and_lift", 0}};
constexpr Design sweep{"tendon_beam", 1e6};
constexpr int counts[] = {1, 16, 64, 256, 1024, 4096};

/// The environment-steps that one row on the CPU may take, unless whole runs are asked for.
constexpr int budget = 50 * 4096;
constexpr int no_limit = std::numeric_limits<int>::max();

Output measure(const Design& design, int count, const std::string& backend, int threads, int steps, int steps_a_call) {
  std::string command = shell_word(PLIANT_BENCH_BATCH) + " " + design.example + " " + std::to_string(design.modulus) +
                        " " + std::to_string(count) + " " + backend;
  for (const int number : {threads, steps, steps_a_call}) command += " " + std::to_string(number);
  return run_program(command);
}

void print_row(const Design& design, int count, const std::string& backend, int threads, const BatchMethod& method) {
  const int steps = method.whole || backend == "cuda" ? no_limit : budget / count;
  const Output row = measure(design, count, backend, threads, steps, method.lockstep ? 1 : no_limit);
  if (!row.succeeded) throw Error("a batch of " + std::string(design.example) + " failed. " + row.text);
  const auto figure = [&](const char* key) { return row.number_at(key).value_or(0); };
  std::printf("%-16s %12d %6.0f %12.0f %10.3f %10.0f  %s\n", design.modulus > 0 ? "sweep over E" : design.example,
              count, figure("steps"), figure("steps_per_second"), figure("set_up"), figure("peak_bytes") / (1 << 20),
              row.text_at("backend").c_str());
  std::fflush(stdout);
}

}  // namespace

void bench_batches(const BatchMethod& method) {
  const Output gpu = measure(designs[0], 1, "cuda", 0, 0, 0);
  std::printf("\n%-16s %12s %6s %12s %10s %10s  %s\n", "batches", "environments", "steps", "env.-steps/s", "set-up, s",
              "peak, MiB", "on");
  for (const Design& design : designs) {
    print_row(design, 16, "cpu", 1, method);
    for (const int count : counts) print_row(design, count, "cpu", 0, method);
    if (!gpu.succeeded) continue;
    for (const int count : counts) print_row(design, count, "cuda", 0, method);
  }
  print_row(sweep, 4096, "cpu", 0, method);
  if (!gpu.succeeded) std::printf("No rows for a GPU: %s", gpu.text.c_str());
}

}  // namespace pliant::bench
