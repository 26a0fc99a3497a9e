#include "best_file.hpp"

#include <utility>

#include "interrupt.hpp"
#include "outputs.hpp"
#include "search/topology.hpp"

namespace pliant::cli {
namespace {

/// The file's scene, if it is the start but for what the search changes.
std::optional<Scene> design_in(const std::filesystem::path& file, const Loaded& start, const Options::Search& search,
                               const std::vector<Layout::Parameter>& varied) {
  const int body = search.fill ? search::body_of(start.simulation.layout(), {*search.fill}) : -1;
  const auto fixed_part = [&](Scene scene) {
    for (const Layout::Parameter& parameter : varied) scene.set_parameter(parameter.name, 0.0);
    if (search.fill) scene.set("bodies[" + std::to_string(body) + "].fill", 0.0);
    return scene.to_json();
  };
  try {
    const Scene design = Scene::load(file);
    return fixed_part(design) == fixed_part(start.scene) ? std::optional(design) : std::nullopt;
  } catch (const InputError&) {
    return {};
  }
}

void check_scene_name(const std::filesystem::path& out) {
  std::error_code ignored;
  if (out.empty() || out == "-" || is_directory(out, ignored)) throw InputError("name a file, such as best.json.");
  if (out.extension() == ".csv") throw InputError("this takes the best scene, as JSON. The table goes to --history.");
  if (!is_directory(absolute(out).parent_path(), ignored)) throw InputError("its folder does not exist.");
}

}  // namespace

BestFile::BestFile(const Options& options, const Loaded& start, const std::vector<Layout::Parameter>& varied, Goal goal)
    : path_(options.out.value()), goal_(std::move(goal)) {
  check_scene_name(path_);
  if (options.overwrite || !holds_anything(path_)) return;
  if (!options.resume) {
    throw InputError("the file exists. Add --resume to continue its search, or --overwrite to replace it.");
  }
  if (const std::string& history = options.search.history.value(); !holds_anything(history)) {
    throw InputError("the file exists, but its history, " + history + ", is missing or empty.");
  }
  earlier_ = design_in(path_, start, options.search, varied);
  if (!earlier_) {
    throw InputError("cannot resume: its scene is not that of this search, or it was edited. Name another file.");
  }
  // A crisper fill is the better design whatever it scores.
  if (options.search.fill) earlier_.reset();
}

void BestFile::offer(const SearchResult::Design& best) {
  if (best.evaluation <= saved_ || (earlier_ && !matches_earlier(best))) return;
  best.scene.save(path_);
  saved_ = best.evaluation;
  earlier_.reset();
}

/// The history may have lost the earlier design's row, so its value comes from a run.
bool BestFile::matches_earlier(const SearchResult::Design& best) {
  if (best.scene.to_json() == earlier_->to_json()) return true;
  if (!earlier_value_) {
    score_batch(1, [&](int /*index*/) { return *earlier_; }, goal_.objective,
                {.finished = [&](const Score& score) { earlier_value_ = score.value; },
                 .carry_on = [](const BatchProgress& /*now*/) { return !was_interrupted(); }});
  }
  return earlier_value_ && !(goal_.maximize ? *earlier_value_ > best.value : *earlier_value_ < best.value);
}

}  // namespace pliant::cli
