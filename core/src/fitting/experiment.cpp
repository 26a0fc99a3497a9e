#include "fitting/experiment.hpp"

#include <algorithm>

#include "files/reports.hpp"
#include "fitting/named_columns.hpp"
#include "math/interruption.hpp"
#include "model/compile.hpp"
#include "pliant/error.hpp"
#include "scene/wording.hpp"

namespace pliant::fitting {
namespace {

using core::in_quotes;
using core::is_finite;

bool is_steady(const Vector& values) {
  const auto first = std::find_if_not(values.begin(), values.end(), is_gap);
  return std::all_of(first, values.end(), [&](double value) { return value == *first || is_gap(value); });
}

std::string seconds_text(double time) { return core::number_text(time) + " s"; }

/// Adds one file to an experiment.
class FileReader {
 public:
  FileReader(Experiment& experiment, const Data& data, const Task& task)
      : experiment_(experiment), task_(task), file_{data.name} {
    std::vector<tables::Parameter> names = {{"t", "time", "s"}};
    for (const Observable& each : experiment.observables) names.push_back({each.name, each.name, each.unit});
    names.insert(names.end(), experiment.layout.parameters.begin(), experiment.layout.parameters.end());
    Texts warnings;
    table_ = read_named_columns(data, names, warnings);
    for (const std::string& warning : warnings) warn(warning);
    times_ = table_.find("t");
    for (const Observable& each : experiment.observables) readings_.push_back(table_.find(each.name));
    require_a_probe();
    if (data.maps.empty() && !table_.unused.empty()) {
      const core::Words headings(table_.unused.begin(), table_.unused.end());
      warn("columns that name no probe or parameter are not used: " + core::list_text(headings, "and") + ".");
    }
  }

  void add() {
    for (const tables::Parameter& parameter : experiment_.layout.parameters) take_parameter(parameter);
    choose_index();
    std::vector<Run> runs = sorted_into_runs();
    if (times_ != nullptr) keep_what_is_simulated(runs);
    std::erase_if(runs, [](const Run& run) { return run.samples.empty(); });
    if (runs.empty()) throw InputError("no row has a measured value.");
    experiment_.runs.insert(experiment_.runs.end(), runs.begin(), runs.end());
    experiment_.files.push_back(file_);
  }

 private:
  void warn(const std::string& warning) const { task_.warn(file_.name + ": " + warning); }

  [[nodiscard]] std::string other_columns() const {
    const core::Words headings(table_.unused.begin(), table_.unused.end());
    return headings.empty() ? "" : " The table also has " + core::list_text(headings, "and") + ".";
  }

  void require_a_probe() const {
    if (std::count(readings_.begin(), readings_.end(), nullptr) < std::ssize(readings_)) return;
    core::Words probes;
    for (const Observable& each : experiment_.observables) probes.push_back(each.name);
    std::string hint;
    for (const std::string& heading : table_.unused) {
      if (hint.empty()) hint = core::suggestion(tables::trim(heading.substr(0, heading.find_first_of("(["))), probes);
    }
    throw InputError("no column is named after a probe." + other_columns() + hint + " Head a column " +
                     core::list_text(probes) + ", or map one to it, as in " + std::string(probes.back()) + "=COLUMN.");
  }

  void take_parameter(const tables::Parameter& parameter) {
    const auto column = std::find_if(table_.columns.begin(), table_.columns.end(),
                                     [&](const auto& each) { return each.name == parameter.name; });
    if (column == table_.columns.end()) return;
    tables::check_unit_in_use(experiment_.scene, parameter, column->unit);
    const auto varied = std::find_if(task_.varied.begin(), task_.varied.end(),
                                     [&](const Varied& each) { return each.name == parameter.name; });
    if (varied == task_.varied.end()) {
      settings_.push_back(&*column);
      if (!is_steady(column->values)) file_.changing.push_back(parameter.name);
    } else if (!is_steady(column->values)) {
      throw InputError(in_quotes(parameter.name) + " changes from row to row, so it cannot also be fitted.");
    } else if (varied->is_per_file && is_finite(column->values[0])) {
      file_.starts[parameter.name] = column->values[0];
    } else {
      warn(in_quotes(parameter.name) + " is being fitted, so the value that this file gives it is not used.");
    }
  }

  void choose_index() {
    file_.x_name = times_ != nullptr ? "t" : "row";
    file_.x_unit = times_ != nullptr ? "s" : "";
    index_ = times_;
    for (const auto* column : settings_) {
      if (index_ != nullptr || is_steady(column->values)) continue;
      index_ = &column->values;
      file_.x_name = column->name;
      file_.x_unit = column->unit;
    }
    const bool is_one_case = table_.rows.size() == 1 || (!settings_.empty() && table_.unused.empty());
    if (index_ != nullptr || is_one_case) return;
    throw InputError("no column tells the rows apart." + other_columns() +
                     " Head one t, or by a parameter that is not fitted, or map one to those, as in t=COLUMN.");
  }

  [[nodiscard]] std::vector<Run> sorted_into_runs() const {
    std::vector<Run> runs;
    std::map<Vector, std::size_t> run_with;
    int unplaced = 0;
    for (std::size_t row = 0; row < table_.rows.size(); ++row) {
      Vector values;
      for (const auto* column : settings_) values.push_back(column->values[row]);
      const double x = index_ != nullptr ? (*index_)[row] : table_.rows[row];
      if (is_gap(x) || std::any_of(values.begin(), values.end(), is_gap)) {
        ++unplaced;
        continue;
      }
      const auto [entry, is_new] = run_with.try_emplace(values, runs.size());
      if (is_new) runs.push_back(run_from(row));
      for (int k = 0; k < std::ssize(readings_); ++k) {
        if (readings_[k] == nullptr || is_gap((*readings_[k])[row])) continue;
        runs[entry->second].samples.push_back({k, x, (*readings_[k])[row]});
      }
    }
    if (unplaced > 0) warn("rows that lack their time or a parameter are left out: " + std::to_string(unplaced) + ".");
    return runs;
  }

  [[nodiscard]] Run run_from(std::size_t row) const {
    Run run{static_cast<int>(experiment_.files.size()), file_.name, {}, times_ != nullptr};
    if (!file_.changing.empty()) run.place += ": row " + std::to_string(table_.rows[row]);
    for (const auto* column : settings_) run.settings[column->name] = column->values[row];
    return run;
  }

  /// From the first step to the last.
  void keep_what_is_simulated(std::vector<Run>& runs) const {
    if (runs.size() > 20 && 3 * runs.size() > table_.rows.size()) {
      throw InputError(in_quotes(file_.changing[0]) + " changes with time, but a parameter is constant in a run. " +
                       "Give the scene a signal that follows it, and ignore this column.");
    }
    double kept = 0, late = 0, latest = -core::infinity, duration = 0;
    for (Run& run : runs) {
      core::heed_interruption();
      const Layout layout = run.settings.empty() ? experiment_.layout : core::compile(experiment_.scene_of(run)).layout;
      duration = layout.steps * layout.dt;
      const auto is_late = [&](const Sample& sample) { return sample.x > duration + 1e-6 * layout.dt; };
      std::stable_sort(run.samples.begin(), run.samples.end(), [](const auto& a, const auto& b) { return a.x < b.x; });
      if (!run.samples.empty()) latest = core::max(latest, run.samples.back().x);
      late += static_cast<double>(std::erase_if(run.samples, is_late));
      const double first = core::max(layout.dt, task_.start_time) - 1e-6 * layout.dt;
      std::erase_if(run.samples, [&](const Sample& sample) { return sample.x < first; });
      kept += static_cast<double>(run.samples.size());
    }
    const std::string span = "the data go on to t = " + seconds_text(latest) + ", and the scene's duration is " +
                             seconds_text(duration) + ".";
    if (late > 50 * kept || (kept == 0 && is_finite(latest))) {
      throw InputError(span + " Hardly a row is left to fit. Check the unit and the zero of t, and the span to fit.");
    }
    if (late > 0) warn(span + " The later rows are left out.");
  }

  Experiment& experiment_;
  const Task& task_;
  Experiment::File file_;
  NamedColumns table_;
  const Vector* times_ = nullptr;
  const Vector* index_ = nullptr;
  std::vector<const Vector*> readings_;  ///< for each observable, or null
  std::vector<const tables::Table::Column*> settings_;
};

/// The samples of the observable that moves most.
std::vector<Sample> liveliest_record(const Run& run, const Vector& weights, double& range) {
  Vector low(weights.size(), core::infinity), high(weights.size(), -core::infinity);
  for (const Sample& sample : run.samples) {
    low[sample.observable] = core::min(low[sample.observable], sample.value);
    high[sample.observable] = core::max(high[sample.observable], sample.value);
  }
  int chosen = run.samples[0].observable;
  for (const Sample& sample : run.samples) {
    const int k = sample.observable;
    if (weights[k] * (high[k] - low[k]) > weights[chosen] * (high[chosen] - low[chosen])) chosen = k;
  }
  range = high[chosen] - low[chosen];
  std::vector<Sample> record = run.samples;
  std::erase_if(record, [&](const Sample& sample) { return sample.observable != chosen; });
  return record;
}

/// When it turns back, by more than noise would.
Vector turning_times(const Run& run, const Vector& weights) {
  double range = 0;
  const std::vector<Sample> record = liveliest_record(run, weights, range);
  Vector times;
  Sample extreme = record[0];
  double heading = 0;
  for (const Sample& sample : record) {
    const double move = sample.value - extreme.value;
    if (heading == 0 ? core::abs(move) > 0.3 * range : heading * move < -0.15 * range) {
      if (heading != 0) times.push_back(extreme.x);
      heading = move > 0 ? 1 : -1;
    }
    if (heading * move > 0) extreme = sample;
  }
  return times;
}

}  // namespace

Experiment::Experiment(Scene start, const Task& task) : scene(std::move(start)), layout(core::compile(scene).layout) {
  for (const Layout::Probe& probe : layout.probes) {
    int axis = 0;
    for (const core::Series& part : core::series_of({probe})) {
      observables.push_back({part.name, part.unit, probe.name, axis++});
    }
  }
  if (observables.empty()) throw InputError("the scene has no probes to compare with data. Add one to \"probes\".");
  if (task.data.empty()) throw InputError("there are no data to fit.");
  for (const Data& data : task.data) {
    try {
      FileReader(*this, data, task).add();
    } catch (const InputError& error) {
      throw InputError(data.name + ": " + error.what());
    }
  }
}

Scene Experiment::scene_of(const Run& run) const {
  Scene own = scene;
  for (const auto& [name, value] : run.settings) own.set_parameter(name, value);
  return own;
}

std::vector<std::vector<Run>> growing_horizons(const std::vector<Run>& runs, const Vector& weights) {
  Columns turns;
  for (const Run& run : runs) turns.push_back(run.is_timed ? turning_times(run, weights) : Vector());
  std::vector<std::vector<Run>> stages;
  bool is_cut = true;
  for (std::size_t count = 1; is_cut; count *= 2) {
    is_cut = false;
    std::vector<Run>& stage = stages.emplace_back(runs);
    for (std::size_t i = 0; i < runs.size(); ++i) {
      if (turns[i].size() < count) continue;
      std::erase_if(stage[i].samples, [&](const Sample& sample) { return sample.x > turns[i][count - 1]; });
      is_cut = true;
    }
  }
  return stages;
}

}  // namespace pliant::fitting
