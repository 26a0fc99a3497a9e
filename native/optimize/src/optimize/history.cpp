#include "optimize/history.hpp"

#include <charconv>
#include <utility>

#include "files/cursor.hpp"
#include "files/origin.hpp"
#include "study/hash.hpp"

namespace pliant::search {
namespace {

using core::number_cell;

constexpr std::size_t leading_columns = 4;
constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

/// NaN unless the whole cell is a number.
double number_in(const std::string& cell) { return core::parse_number(cell).value_or(core::not_a_number()); }

/// False for a truncated or blank record, which ends a history.
bool is_row(const core::Record& record) { return record.ended && record.cells != core::Cells{""}; }

/// It starts with a letter, so that no spreadsheet takes it for a number.
std::string hash_of(const std::string& design, const Trial& trial) {
  study::Hash hash;
  hash.add(design);
  hash.add(number_cell(trial.value));
  for (const double derivative : trial.derivatives) hash.add(number_cell(derivative));
  return 'h' + hash.digits(12);
}

}  // namespace

History::History(const std::filesystem::path& path, SearchOptions::Existing existing, Shape shape) try
    : path_(path), shape_(std::move(shape)), table_(path, "search", existing == SearchOptions::Existing::refuse) {
  if (existing == SearchOptions::Existing::resume) text_ = core::read_bytes(path);
  std::string_view rest = text_;
  if (rest.starts_with(byte_order_mark)) rest.remove_prefix(byte_order_mark.size());
  if (!core::join_record(header()).starts_with(rest)) {  // a prefix of the header means a torn first write
    if (core::take_record(rest, ',').cells != header()) {
      throw InputError("cannot resume: its columns are not those of this search. To start anew, name another file.");
    }
    read_ = text_.size() - rest.size();
    while (!rest.empty() && is_row(core::take_record(rest, ','))) ++rows_to_resume_;
  }
  if (!shape_.derivatives_apart) return;
  gradients_.emplace(gradients_beside(path), "search", /*must_be_empty=*/false);
  stored_gradients_.open(gradients_beside(path), std::ios::binary);
} catch (const InputError& error) {
  throw InputError(path.string() + ": " + error.what());
}

void History::check_not_overwriting(const Scene& scene) const {
  const core::Paths inputs = core::origin_of(scene).all();
  core::check_not_overwriting(path_, inputs);
  if (gradients_) core::check_not_overwriting(gradients_beside(path_), inputs);
}

void History::check_all_replayed() const {
  if (rows_ >= rows_to_resume_) return;
  refuse("cannot resume: it has " + std::to_string(rows_to_resume_) + " evaluations, and this search ends after " +
         std::to_string(rows_) + ". Ask for as many as its own search did.");
}

core::Cells History::header() const {
  core::Cells cells = {"evaluation", "generation", "objective", "best"};
  for (const std::string& name : shape_.shown) cells.push_back(core::text_cell(name));
  if (shape_.derivatives > 0 && !shape_.derivatives_apart) {
    for (const std::string& name : shape_.shown) cells.push_back("d objective / d " + name);
  }
  cells.insert(cells.end(), {"unconverged_steps", "status", "hash"});
  return cells;
}

Trial History::read_trial(const core::Cells& cells) const {
  Trial trial{number_in(cells[2])};
  for (std::size_t i = leading_columns + shape_.shown.size(); i + 3 < cells.size() && !cells[i].empty(); ++i) {
    trial.derivatives.push_back(number_in(cells[i]));
  }
  const std::string& steps = cells.end()[-3];
  std::from_chars(steps.data(), steps.data() + steps.size(), trial.unconverged_steps);
  if (const std::string& status = cells.end()[-2]; status != "ok") trial.failure = status;
  return trial;
}

std::optional<Trial> History::replay(const std::string& design) {
  if (rows_ >= rows_to_resume_) return {};
  std::string_view rest = std::string_view(text_).substr(read_);
  const core::Record record = core::take_record(rest, ',');

  Trial trial;
  const bool is_whole = record.cells.size() == header().size();
  if (is_whole) trial = read_trial(record.cells);
  if (gradients_) {
    Vector stored(shape_.derivatives);
    if (!stored_gradients_.read(reinterpret_cast<char*>(stored.data()), std::ssize(stored) * sizeof(double))) {
      refuse("cannot resume: the file \"" + path_.filename().string() + ".gradients\" beside it is missing or short.");
    }
    if (trial.failure.empty()) trial.derivatives = std::move(stored);
  }
  if (!is_whole || record.cells.back() != hash_of(design, trial)) {
    refuse("cannot resume: evaluation " + std::to_string(rows_) +
           " is not that of this search. The scene, the goal, the ranges, the method, the seed or a fill's evaluations "
           "differ, or the file was edited. To start anew, name another file.");
  }
  read_ = text_.size() - rest.size();
  ++rows_;
  return trial;
}

void History::add(const Row& row) {
  const Trial& trial = row.trial;
  if (!std::exchange(is_adding_, true)) {
    table_.truncate(read_);
    if (gradients_) gradients_->truncate(rows_ * shape_.derivatives * sizeof(double));
    if (read_ == 0) table_.add(core::join_record(header()) + '\n');
  }

  Vector derivatives = trial.derivatives;
  derivatives.resize(shape_.derivatives, core::not_a_number());
  core::Cells cells = {std::to_string(rows_++), std::to_string(row.generation), number_cell(trial.value),
                       number_cell(row.best)};
  for (const double value : row.shown) cells.push_back(number_cell(value));
  if (gradients_) {
    gradients_->add({reinterpret_cast<const char*>(derivatives.data()), derivatives.size() * sizeof(double)});
  } else {
    for (const double derivative : derivatives) cells.push_back(number_cell(derivative));
  }
  cells.insert(cells.end(),
               {std::to_string(trial.unconverged_steps), trial.failure.empty() ? "ok" : core::text_cell(trial.failure),
                hash_of(row.design, trial)});
  table_.add(core::join_record(cells) + '\n');
}

void History::refuse(const std::string& why) const { throw InputError(path_.string() + ": " + why); }

}  // namespace pliant::search
