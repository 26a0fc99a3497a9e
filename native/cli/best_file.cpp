#include "best_file.hpp"

#include <utility>

#include "files/csv.hpp"
#include "files/file.hpp"
#include "saving.hpp"
#include "search/topology.hpp"

namespace pliant::cli {
namespace {

/// The file's scene, if it differs from the starting scene only in what the search varies.
std::optional<Scene> design_in(const std::filesystem::path& file, const Loaded& start,
                               const std::optional<std::string>& fill, const std::vector<Layout::Parameter>& varied) {
  const int body = fill ? search::body_of(start.simulation.layout(), {*fill}) : -1;
  const auto fixed_part = [&](Scene scene) {
    for (const Layout::Parameter& parameter : varied) scene.set_parameter(parameter.name, 0.0);
    if (fill) scene.set("bodies[" + std::to_string(body) + "].fill", 0.0);
    return scene.to_json();
  };
  try {
    const Scene design = Scene::load(file);
    return fixed_part(design) == fixed_part(start.scene) ? std::optional(design) : std::nullopt;
  } catch (const InputError&) {
    return {};
  }
}

/// Whether any evaluation of a search gave this value.
bool history_has(const std::filesystem::path& history, double value) {
  constexpr std::size_t objective_column = 2;
  const std::string text = core::read_bytes(history);
  for (std::string_view rest = text; !rest.empty();) {
    const core::Cells cells = core::take_record(rest, ',').cells;
    if (cells.size() > objective_column && cells[objective_column] == core::number_cell(value)) return true;
  }
  return false;
}

void check_scene_name(const std::filesystem::path& out) {
  std::error_code ignored;
  if (out.empty() || out == "-" || is_directory(out, ignored)) throw InputError("name a file, such as best.json.");
  if (out.extension() == ".csv") throw InputError("this takes the best scene, as JSON. The table goes to --history.");
  if (!is_directory(absolute(out).parent_path(), ignored)) throw InputError("its folder does not exist.");
}

}  // namespace

BestFile::BestFile(const Options& options, const Loaded& start, const std::vector<Layout::Parameter>& varied, Goal goal)
    : path_(options.out.value()),
      history_(options.search.history.value()),
      goal_(std::move(goal)),
      is_fill_(options.fill.has_value()) {
  check_scene_name(path_);
  if (options.overwrite || !is_nonempty_file(path_)) return;
  if (!options.resume) {
    throw InputError("the file exists. Add --resume to continue its search, or --overwrite to replace it.");
  }
  if (!is_nonempty_file(history_)) {
    throw InputError("the file exists, but its history, " + history_.string() + ", is missing or empty.");
  }
  earlier_ = design_in(path_, start, options.fill, varied);
  if (!earlier_) {
    throw InputError("cannot resume: its scene is not that of this search, or it was edited. Name another file.");
  }
}

void BestFile::offer(const SearchResult& now) {
  const SearchResult::Design& best = now.best;
  if (best.evaluation <= saved_ || (earlier_ && !matches_earlier(now))) return;
  best.scene.save(path_);
  saved_ = best.evaluation;
  earlier_.reset();
}

/// The history may have lost the earlier design's row, so its value comes from a run.
bool BestFile::matches_earlier(const SearchResult& now) {
  const SearchResult::Design& best = now.best;
  if (best.scene.to_json() == earlier_->to_json()) return true;
  if (!earlier_value_) {
    score_batch(1, [&](int /*index*/) { return *earlier_; }, goal_.objective,
                {.finished = [&](const Score& score) { earlier_value_ = score.value; },
                 .carry_on = [](const BatchProgress& /*now*/) { return !was_interrupted(); }});
  }
  if (!earlier_value_) return false;
  if (is_fill_) {
    // A later continuation stage wins whatever it scores, so values decide only once the last stage is over.
    if (history_has(history_, *earlier_value_)) return true;
    if (now.ending != SearchResult::Ending::out_of_evaluations) return false;
  }
  return !(goal_.maximize ? *earlier_value_ > best.value : *earlier_value_ < best.value);
}

}  // namespace pliant::cli
