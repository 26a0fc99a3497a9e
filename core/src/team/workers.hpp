#pragma once

// The threads that help with one large scene. A step hands them thousands of short loops a second, so they spin for a
// while before they sleep.

namespace pliant::core {

/// How many threads one scene may use. A page does not ask.
int usable_cores();

namespace detail {

void run_tasks(int count, void (*call)(const void* task, int index), const void* task);

}  // namespace detail

/// Calls task(i) for each i below count, which is at most 32. They run side by side unless the workers are busy with
/// another scene, so a task may wait only for work that is under way. It must not throw.
template <class Task>
void in_parallel(int count, const Task& task) {
  detail::run_tasks(
      count, [](const void* own, int index) { (*static_cast<const Task*>(own))(index); }, &task);
}

}  // namespace pliant::core
