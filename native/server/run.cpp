#include "server/run.hpp"

#include <iterator>
#include <utility>

#include "http/message.hpp"
#include "scene/wording.hpp"
#include "server/order.hpp"
#include "study/result_csv.hpp"

namespace pliant::server {

Run::Run(Job job, Store& store, const BatchOptions& options, double most_work, const std::function<void()>& on_end)
    : job_(std::move(job)), store_(store), thread_([=, this] {
        try {
          compute(options, most_work);
        } catch (const std::exception&) {
          error_ = http::Problem::current().what();
        }
        has_ended_ = true;
        on_end();
      }) {}

Run::~Run() {
  stop();
  thread_.join();
}

void Run::compute(const BatchOptions& options, double most_work) {
  std::vector<std::string> warnings;
  const study::Plan plan = read_order(core::read_json(store_.request(job_)), job_.size.designs, warnings);
  const study::ResultCsv csv(plan);
  const std::vector<int> pending = store_.pending(job_);

  const auto gather = [&](const BatchResult& ended) {
    const int design = pending[ended.index];
    const study::Result result = study::make_result(plan, design, ended);
    Row row{design, study::to_json(plan, design, result), csv.row(design, result)};
    const std::lock_guard lock(gathering_);
    gathered_.push_back(std::move(row));
  };
  const auto carry_on = [&](const BatchProgress& now) {
    const auto steps = static_cast<double>(now.steps);
    // The estimate saw only some designs, and another may run far longer.
    if (steps * job_.size.elements > 2 * most_work) {
      throw Error("its work has passed twice this server's limit of " + core::number_text(most_work) + ".");
    }
    const double left = now.total_steps > 0 ? 1 - steps / static_cast<double>(now.total_steps) : 1;
    progress_ = 1 - left * static_cast<double>(pending.size()) / plan.size();
    return !is_stopped_;
  };
  run_batch(
      static_cast<int>(pending.size()), [&](int i) { return plan.scene_of(pending[i]); },
      {.finished = gather, .carry_on = carry_on}, options);
}

void Run::save() {
  const bool has_failed = has_ended_ && !error_.empty();
  {
    const std::lock_guard lock(gathering_);
    std::move(gathered_.begin(), gathered_.end(), std::back_inserter(unsaved_));
    gathered_.clear();
  }
  // A few at a time, so that a disk with a little room takes a little, and other writers get their turn.
  while (!unsaved_.empty()) {
    const auto end = unsaved_.begin() + std::min<std::ptrdiff_t>(std::ssize(unsaved_), 1024);
    store_.add_results(job_, {unsaved_.begin(), end});
    unsaved_.erase(unsaved_.begin(), end);
  }
  if (has_failed) store_.end(job_, "failed", error_);
}

}  // namespace pliant::server
