#pragma once

// Python handles signals only between bytecodes, so C++ work on its main thread has to catch SIGINT itself.

#include <functional>
#include <optional>
#include <utility>

namespace pliant::python {

/// Call it as the module is loaded.
void find_main_thread();

/// Calls `work` with the GIL released. Ctrl-C interrupts it, and then Python's handler raises
/// KeyboardInterrupt. If a handler raises nothing, `work` is called again, and must go on from where it was.
void interruptibly(const std::function<void()>& work);

/// The same for work that has a result, and starts afresh.
template <class Work>
auto make_interruptibly(const Work& work) {
  std::optional<decltype(work())> result;
  interruptibly([&] { result.emplace(work()); });
  return std::move(*result);
}

}  // namespace pliant::python
