#include <tuple>

#include "arguments.hpp"
#include "math/interruption.hpp"
#include "monitor.hpp"
#include "pliant/optimize.hpp"

namespace pliant::python {
namespace {

py::dict search_dict(const SearchResult& result) {
  constexpr const char* endings[] = {"under_way", "converged", "out_of_evaluations", "cancelled", "stalled"};
  return py::dict("scene"_a = result.best.scene, "variables"_a = array_of(result.best.variables),
                  "value"_a = result.best.value, "start_value"_a = result.start_value,
                  "unconverged_steps"_a = result.best.unconverged_steps,
                  "warnings"_a = list_of(result.best.warnings, text_of),
                  "method"_a = search_method_names[static_cast<int>(result.method)],
                  "ending"_a = endings[static_cast<int>(result.ending)], "evaluations"_a = result.evaluations,
                  "failures"_a = result.failures, "first_failure"_a = text_of(result.first_failure),
                  "why_stalled"_a = result.why_stalled);
}

/// `score` takes a list of scenes and gives their scores, with None for any that was cancelled.
std::function<decltype(score_batch)> scorer_by(py::handle score) {
  return [score](int count, const std::function<Scene(int)>& scene_at, std::string_view /*objective*/,
                 const ScoreObserver& observer, const BatchOptions& /*options*/) {
    std::vector<Scene> scenes;
    std::vector<int> indices;
    for (int i = 0; i < count; ++i) {
      try {
        scenes.push_back(scene_at(i));
        indices.push_back(i);
      } catch (const InputError& error) {
        observer.finished({i, Status::invalid, error.what()});
      }
    }
    const py::gil_scoped_acquire lock;
    auto index = indices.begin();
    for (const py::handle entry : score(std::move(scenes))) {
      if (entry.is_none()) return false;
      const auto error = entry.attr("get")("error", "").cast<std::string>();
      observer.finished({*index++, error.empty() ? Status::ok : Status::failed, error, entry["value"].cast<double>(),
                         entry["unconverged_steps"].cast<std::int64_t>()});
    }
    return true;
  };
}

/// `settings` must outlive the result.
SearchOptions options_of(const py::dict& settings, Monitor& monitor) {
  SearchOptions options{
      .method = static_cast<SearchMethod>(choice_of(settings["method"].cast<std::string>(), "method",
                                                    {search_method_names.begin(), search_method_names.end()})),
      .evaluations = settings["evaluations"].cast<int>(),
      .population = settings["population"].cast<int>(),
      .seed = settings["seed"].cast<std::uint64_t>(),
      .batch = batch_options(settings["backend"].cast<std::string>(), settings["threads"].cast<int>()),
      .history = settings["history"].cast<std::string>(),
      .existing = static_cast<SearchOptions::Existing>(
          choice_of(settings["existing"].cast<std::string>(), "existing", {"refuse", "resume", "overwrite"})),
      .carry_on = [&monitor](const BatchProgress&) { return monitor.report(monitor.done(), monitor.total()); }};
  options.progress = [&monitor, callback = py::handle(settings["callback"].ptr())](const SearchResult& result) {
    monitor.report(result.evaluations, result.most_evaluations);
    const py::gil_scoped_acquire lock;
    try {
      callback(search_dict(result));
    } catch (const py::error_already_set&) {
      core::heed_interruption();  // if a cancel caused it, the search still returns its result
      throw;
    }
  };
  if (!settings["score"].is_none()) options.scorer = scorer_by(settings["score"].ptr());
  return options;
}

/// Translates Python's InputError into the library's, which marks a design that cannot be made.
Scene design_by(py::handle make, const Values& values) {
  const py::gil_scoped_acquire lock;
  try {
    return make(array_of(values)).cast<Scene>();
  } catch (const py::error_already_set& error) {
    core::heed_interruption();
    if (!error.matches(py::module_::import("pliant._core").attr("InputError"))) throw;
    throw InputError(py::str(error.value()));
  }
}

using Bound = std::optional<double>;
using Ranges = std::vector<std::tuple<std::string, Bound, Bound, Bound>>;

py::dict search_variables(py::handle design, const std::string& objective, bool maximize, const Ranges& ranges,
                          const py::dict& settings, Monitor& monitor) {
  std::vector<Variable> variables;
  for (const auto& [name, min, max, start] : ranges) variables.push_back({name, min, max, start});
  const SearchOptions options = options_of(settings, monitor);
  const Goal goal{objective, maximize};
  if (py::isinstance<Scene>(design)) {
    return search_dict(
        without_gil([&, scene = design.cast<Scene>()] { return optimize(scene, goal, variables, options); }));
  }
  const auto scene_of = [&](const Values& values) { return design_by(design, values); };
  return search_dict(without_gil([&] { return optimize(scene_of, goal, variables, options); }));
}

py::dict search_fill(const Scene& scene, const std::string& objective, bool maximize, const std::string& body,
                     double volume, double radius, const py::dict& settings, Monitor& monitor) {
  const SearchOptions options = options_of(settings, monitor);
  return search_dict(without_gil([&] {
    return optimize_fill(scene, {objective, maximize}, {body, volume, radius}, options);
  }));
}

}  // namespace

void bind_search(py::module_& module) {
  module.def("optimize", search_variables);
  module.def("optimize_fill", search_fill);
}

}  // namespace pliant::python
