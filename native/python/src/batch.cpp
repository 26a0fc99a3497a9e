#include "arguments.hpp"
#include "guarded.hpp"
#include "monitor.hpp"

namespace pliant::python {
namespace {

using Name = const std::string&;
using Scenes = std::vector<Scene>;

const char* backend_name(const BackendChoice& choice) { return choice.kind == BackendKind::cuda ? "cuda" : "cpu"; }

void warn_of_fallback(const BackendChoice& choice) {
  if (!choice.is_fallback) return;
  const py::gil_scoped_acquire gil;
  const std::string message = "going on with the CPU: " + choice.reason;
  if (PyErr_WarnEx(PyExc_RuntimeWarning, message.c_str(), 1) != 0) throw py::error_already_set();
}

/// A row for each environment, or one number for all.
Rows rows_of(py::handle values, int count, bool may_be_vectors) {
  const Numbers numbers(values, "values");
  if (numbers.shape.empty()) return Rows::Constant(count, 1, numbers.number());
  if (numbers.shape != Shape{count} && !(may_be_vectors && numbers.shape == Shape{count, 2})) {
    const std::string rows = "(" + std::to_string(count);
    numbers.refuse("one number, or of shape " + rows + ",)" + (may_be_vectors ? " or " + rows + ", 2)" : "") +
                   " with a row for each environment");
  }
  return Rows::Map(numbers.values.data(), count, std::ssize(numbers.shape));
}

RaggedPoints ragged_of(const py::iterable& arrays, const std::string& name, int count) {
  std::vector<double> coordinates;
  std::vector<std::int64_t> offsets{0};
  for (const py::handle array : arrays) {
    const Numbers numbers(array, name + "[" + std::to_string(offsets.size() - 1) + "]");
    numbers.expect({any, 2});
    coordinates.insert(coordinates.end(), numbers.values.begin(), numbers.values.end());
    offsets.push_back(offsets.back() + numbers.shape[0]);
  }
  if (std::ssize(offsets) != count + 1) {
    throw InputError(name + " must hold " + std::to_string(count) + " arrays, one for each environment, but has " +
                     std::to_string(offsets.size() - 1) + ".");
  }
  return {Points::Map(coordinates.data(), offsets.back(), 2), offsets};
}

py::list arrays_of(const RaggedPoints& ragged) {
  const py::object all = array_of(ragged.points);
  py::list arrays;
  for (std::size_t i = 1; i < ragged.offsets.size(); ++i) {
    arrays.append(all[py::slice(ragged.offsets[i - 1], ragged.offsets[i], 1)]);
  }
  return arrays;
}

py::object probe_rows(GuardedBatch& self, Name name) {
  const Rows rows = self->probe(name);
  return array_of(rows.data(), rows.cols() == 1 ? Shape{rows.rows()} : Shape{rows.rows(), 2});
}

py::object are_ok(GuardedBatch& self) {
  const auto batch = self.lease();
  std::vector<unsigned char> flags(batch->size());
  for (int i = 0; i < batch->size(); ++i) flags[i] = batch->status(i) == Status::ok;
  return array_of(flags.data(), {batch->size()}, "bool");
}

void bind_class(py::module_& module) {
  using Self = GuardedBatch;
  py::class_<Self>(module, "Batch")
      .def(py::init([](const Scenes& scenes, Name backend, int threads) {
        return Self(make_interruptibly([&] { return Batch(scenes, batch_options(backend, threads)); }));
      }))
      .def("__len__", [](Self& self) { return self->size(); })
      .def_property_readonly(
          "backend", [](Self& self) { return backend_name(self->backend()); }, "\"cpu\" or \"cuda\": where it is now.")
      .def_property_readonly("ok", are_ok, "For each environment: it is valid, and no step of it has failed.")
      .def(
          "result", [](Self& self, int index) { return dict_of(self->result(index)); }, "index"_a,
          "Where one environment stands, and why if it is not ok.")
      .def(
          "step",
          [](Self& self, int count) {
            const auto batch = self.lease();
            step_in_bursts(count, [&](int burst) { batch->step(burst); });
          },
          "count"_a = 1, "Advances each environment by that many steps. One that fails is left out until it is reset.")
      .def("_run",
           [](Self& self, Monitor& monitor) {
             const auto batch = self.lease();
             without_gil([&] { batch->run({.carry_on = monitor.as_carry_on()}); });
           })
      .def("_reset",
           [](Self& self, const std::vector<int>& environments) {
             const auto batch = self.lease();
             interruptibly([&] { batch->reset(environments); });
           })
      .def(
          "command",
          [](Self& self, Name actuator, Name key, py::handle values) {
            self->command(actuator, key, rows_of(values, self->size(), true));
          },
          "actuator"_a, "key"_a, "values"_a, "Takes a number or [x, y] for each environment, or one number for all.")
      .def(
          "set_parameter",
          [](Self& self, Name name, py::handle values) {
            self->set_parameter(name, rows_of(values, self->size(), false));
          },
          "name"_a, "values"_a, "Takes a number for each environment, or one for all.")
      .def(
          "move_collider",
          [](Self& self, Name collider, py::handle positions) {
            self->move_collider(collider, Numbers(positions, "positions").points(self->size()));
          },
          "collider"_a, "positions"_a)
      .def(
          "set_targets",
          [](Self& self, Name hold, const py::iterable& targets) {
            self->set_targets(hold, ragged_of(targets, "targets", self->size()));
          },
          "hold"_a, "targets"_a, "Takes an array for each environment.")
      .def(
          "set_forces",
          [](Self& self, Name force, const py::iterable& forces) {
            self->set_forces(force, ragged_of(forces, "forces", self->size()));
          },
          "force"_a, "forces"_a, "Takes an array for each environment.")
      .def_property_readonly("times", [](Self& self) { return array_of(self->times()); })
      .def("probe", probe_rows, "name"_a, "A number or [x, y] for each environment; NaN for one that lacks it.")
      .def(
          "positions", [](Self& self, Name body) { return arrays_of(self->positions(body)); }, "body"_a,
          "An array for each environment.")
      .def(
          "velocities", [](Self& self, Name body) { return arrays_of(self->velocities(body)); }, "body"_a,
          "An array for each environment.");
}

// In the lists that these two return, an environment that had not ended at a cancel is None.

py::list run_scenes(const Scenes& scenes, Name backend, int threads, Monitor& monitor) {
  std::vector<std::optional<BatchResult>> results(scenes.size());
  const BatchObserver observer{.finished = [&](const BatchResult& result) { results[result.index] = result; },
                               .carry_on = monitor.as_carry_on()};
  const auto scene_at = [&](int i) { return scenes[i]; };
  without_gil([&] { run_batch(static_cast<int>(scenes.size()), scene_at, observer, batch_options(backend, threads)); });
  return list_of(results, [](const auto& result) { return result ? py::object(dict_of(*result)) : py::none(); });
}

py::list score_scenes(const Scenes& scenes, Name objective, bool gradients, Name backend, int threads,
                      Monitor& monitor) {
  std::vector<std::optional<Score>> scores(scenes.size());
  const ScoreObserver observer{[&](const Score& score) { scores[score.index] = score; }, monitor.as_carry_on()};
  const auto scene_at = [&](int i) { return scenes[i]; };
  const auto run = gradients ? gradient_batch : score_batch;
  without_gil(
      [&] { run(static_cast<int>(scenes.size()), scene_at, objective, observer, batch_options(backend, threads)); });
  return list_of(scores,
                 [&](const auto& score) { return score ? py::object(dict_of(*score, gradients)) : py::none(); });
}

}  // namespace

BatchOptions batch_options(const std::string& backend, int threads) {
  return {.backend = static_cast<BackendKind>(choice_of(backend, "backend", {"auto", "cpu", "cuda"})),
          .threads = threads,
          .reconsidered = warn_of_fallback};
}

void bind_batch(py::module_& module) {
  bind_class(module);
  module.def("run_batch", run_scenes);
  module.def("score_batch", score_scenes);
}

}  // namespace pliant::python
