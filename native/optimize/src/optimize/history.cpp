#include "optimize/history.hpp"

#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <system_error>
#include <utility>

#include "files/origin.hpp"
#include "study/bytes.hpp"
#include "study/hash.hpp"

namespace pliant::search {
namespace {

using study::number_cell;

constexpr std::size_t leading_columns = 4;
constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

std::string system_message() { return std::generic_category().message(errno); }

/// NaN unless the whole cell is a number.
double number_in(const std::string& cell) {
  double value = 0;
  const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), value);
  return error == std::errc() && end == cell.data() + cell.size() ? value : core::not_a_number();
}

/// False for a truncated or blank record, which ends a history.
bool is_row(const study::Record& record) { return record.ended && record.cells != study::Cells{""}; }

/// It starts with a letter, so that no spreadsheet takes it for a number.
std::string hash_of(const std::string& design, const Trial& trial) {
  study::Hash hash;
  hash.add(design);
  hash.add(number_cell(trial.value));
  for (const double derivative : trial.derivatives) hash.add(number_cell(derivative));
  return 'h' + hash.digits(12);
}

}  // namespace

History::History(const std::filesystem::path& path, SearchOptions::Existing existing, Shape shape)
    : path_(path), shape_(std::move(shape)), table_(open(path)) {
  // Some network file systems have no locks, which is no reason to refuse them.
  if (flock(fileno(table_.get()), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    refuse("another search is writing to this file.");
  }
  if (existing != SearchOptions::Existing::overwrite) text_ = study::read_bytes(path);
  if (!text_.empty() && existing == SearchOptions::Existing::refuse) {
    refuse("the file exists. Add --resume to continue its search, or --overwrite to replace it.");
  }
  std::string_view rest = text_;
  if (rest.starts_with(byte_order_mark)) rest.remove_prefix(byte_order_mark.size());
  if (!study::join_record(header()).starts_with(rest)) {  // a prefix of the header means a torn first write
    if (study::take_record(rest, ',').cells != header()) {
      refuse("cannot resume: its columns are not those of this search. To start anew, name another file.");
    }
    read_ = text_.size() - rest.size();
    while (!rest.empty() && is_row(study::take_record(rest, ','))) ++rows_to_resume_;
  }
  if (shape_.derivatives_apart) gradients_ = open(gradients_beside(path));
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

History::File History::open(const std::filesystem::path& path) const {
  if (std::error_code ignored; exists(path, ignored) && !is_regular_file(path, ignored)) {
    refuse("this is a folder or a device. Name a file, such as history.csv.");
  }
  File file(std::fopen(path.c_str(), "a+be"), std::fclose);
  if (file) return file;
  refuse(errno == ENOENT ? "its folder does not exist." : "it cannot be written: " + system_message() + ".");
}

study::Cells History::header() const {
  study::Cells cells = {"evaluation", "generation", "objective", "best"};
  for (const std::string& name : shape_.shown) cells.push_back(study::text_cell(name));
  if (shape_.derivatives > 0 && !shape_.derivatives_apart) {
    for (const std::string& name : shape_.shown) cells.push_back("d objective / d " + name);
  }
  cells.insert(cells.end(), {"unconverged_steps", "status", "hash"});
  return cells;
}

Trial History::read_trial(const study::Cells& cells) const {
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
  const study::Record record = study::take_record(rest, ',');

  Trial trial;
  const bool is_whole = record.cells.size() == header().size();
  if (is_whole) trial = read_trial(record.cells);
  if (gradients_) {
    Vector stored(shape_.derivatives);
    std::fseek(gradients_.get(), static_cast<long>(rows_ * stored.size() * sizeof(double)), SEEK_SET);
    if (std::fread(stored.data(), sizeof(double), stored.size(), gradients_.get()) != stored.size()) {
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
  std::string text;
  if (!std::exchange(is_adding_, true)) {
    // Truncates any torn write that a killed process left.
    const auto cut = [&](const File& file, std::size_t size) {
      if (ftruncate(fileno(file.get()), static_cast<off_t>(size)) != 0 || std::fseek(file.get(), 0, SEEK_END) != 0) {
        throw Error(path_.string() + " could not be written: " + system_message() + ".");
      }
    };
    cut(table_, read_);
    if (gradients_) cut(gradients_, rows_ * shape_.derivatives * sizeof(double));
    if (read_ == 0) text = study::join_record(header()) + '\n';
  }

  Vector derivatives = trial.derivatives;
  derivatives.resize(shape_.derivatives, core::not_a_number());
  study::Cells cells = {std::to_string(rows_++), std::to_string(row.generation), number_cell(trial.value),
                        number_cell(row.best)};
  for (const double value : row.shown) cells.push_back(number_cell(value));
  if (gradients_) {
    write(gradients_, derivatives.data(), derivatives.size() * sizeof(double));
  } else {
    for (const double derivative : derivatives) cells.push_back(number_cell(derivative));
  }
  cells.insert(cells.end(),
               {std::to_string(trial.unconverged_steps), trial.failure.empty() ? "ok" : study::text_cell(trial.failure),
                hash_of(row.design, trial)});
  text += study::join_record(cells) + '\n';
  write(table_, text.data(), text.size());
}

void History::write(const File& file, const void* bytes, std::size_t count) const {
  if (std::fwrite(bytes, 1, count, file.get()) == count && std::fflush(file.get()) == 0) return;
  throw Error(path_.string() + " could not be written: " + system_message() + ". Its rows are kept for --resume.");
}

void History::refuse(const std::string& why) const { throw InputError(path_.string() + ": " + why); }

}  // namespace pliant::search
