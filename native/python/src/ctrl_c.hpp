#pragma once

// Python hears of a signal only while it runs, so work on its main thread has to listen for Ctrl-C itself.

#include <functional>
#include <optional>
#include <utility>

namespace pliant::python {

/// Call it as the module is loaded.
void find_main_thread();

/// Calls `work` without the interpreter's lock. Ctrl-C interrupts it, and then Python's handler raises
/// KeyboardInterrupt. If a handler raises nothing, `work` is called again, and must go on from where it was.
void until_ctrl_c(const std::function<void()>& work);

/// The same for work that has a result, and starts afresh.
template <class Work>
auto made_until_ctrl_c(const Work& work) {
  std::optional<decltype(work())> result;
  until_ctrl_c([&] { result.emplace(work()); });
  return std::move(*result);
}

}  // namespace pliant::python
