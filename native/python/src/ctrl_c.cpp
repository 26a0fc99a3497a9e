#include <atomic>
#include <csignal>

#include "monitor.hpp"

namespace pliant::python {
namespace {

unsigned long main_thread = 0;
struct sigaction pythons_action;
std::atomic<bool> ctrl_c_came = false;

/// While one exists, SIGINT interrupts the library's work and is forwarded to Python's handler. That is looked up every
/// time, since a notebook sets it anew for each cell.
class CtrlCListener {
 public:
  CtrlCListener() {
    ctrl_c_came = false;
    struct sigaction action {};
    action.sa_handler = [](int /*signal*/) {
      restore_handler();
      std::raise(SIGINT);
      ctrl_c_came = true;
    };
    action.sa_flags = SA_NODEFER;  // so that Python's handler has run before the work stops
    sigaction(SIGINT, &action, &pythons_action);
  }
  CtrlCListener(const CtrlCListener&) = delete;
  CtrlCListener& operator=(const CtrlCListener&) = delete;
  ~CtrlCListener() { restore_handler(); }

 private:
  static void restore_handler() { sigaction(SIGINT, &pythons_action, nullptr); }

  Interruptible scope_{ctrl_c_came};
};

}  // namespace

void find_main_thread() {
  main_thread = py::module_::import("threading").attr("main_thread")().attr("ident").cast<unsigned long>();
  sigaction(SIGINT, nullptr, &pythons_action);
}

void interruptibly(const std::function<void()>& work) {
  if (PyThread_get_thread_ident() != main_thread) return without_gil(work);
  for (;;) {
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    try {
      const CtrlCListener listener;
      return without_gil(work);
    } catch (const Interrupted&) {
      continue;
    }
  }
}

}  // namespace pliant::python
