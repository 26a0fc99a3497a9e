#include "study/result_csv.hpp"

#include <algorithm>
#include <charconv>
#include <limits>

#include "files/reports.hpp"
#include "pliant/error.hpp"
#include "study/hash.hpp"

namespace pliant::study {
namespace {

constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
constexpr int row_hash_digits = 8;
constexpr int leading_columns = 2;

bool is_ascii(std::string_view text) {
  return std::none_of(text.begin(), text.end(), [](unsigned char byte) { return byte >= 0x80; });
}

template <class Number>
Number number_in(const std::string& cell, Number fallback) {
  std::from_chars(cell.data(), cell.data() + cell.size(), fallback);
  return fallback;
}

core::Cells header_of(const BatchMetadata& metadata, const Columns& columns) {
  core::Cells labels, parameters, probes;
  for (const Labels& column : metadata.labels()) labels.push_back(column.name);
  for (const auto& column : columns.all()) (column.is_probe ? probes : parameters).push_back(column.name);
  return core::result_header(labels, parameters, probes);
}

}  // namespace

ResultCsv::ResultCsv(const BatchMetadata& metadata, const std::string& fingerprint)
    : metadata_(metadata),
      columns_(metadata),
      fingerprint_(fingerprint + "-"),
      header_(header_of(metadata, columns_)) {}

std::string ResultCsv::header() const {
  const std::string line = core::join_record(header_) + '\n';
  // Excel needs a byte-order mark to read UTF-8, but it breaks some scripts, so only non-ASCII names get one.
  bool plain = is_ascii(line);
  for (const Source& source : metadata_.sources()) plain = plain && is_ascii(source.name);
  for (const Labels& column : metadata_.labels()) {
    for (const auto& [row, label] : column.cells) plain = plain && is_ascii(label);
  }
  return plain ? line : std::string(byte_order_mark) + line;
}

std::string ResultCsv::checksum(const core::Cells& cells) const {
  Hash hash;
  for (const std::string& cell : cells) hash.add(cell);
  return fingerprint_ + hash.digits(row_hash_digits);
}

std::string ResultCsv::row(int design, const Result& result) const {
  core::Cells cells = {std::to_string(design), core::text_cell(metadata_.source_of(design).name)};
  for (const auto& column : metadata_.labels()) cells.push_back(core::text_cell(column[metadata_.row_of(design)]));
  for (const double number : columns_.to_row(design, result)) cells.push_back(core::number_cell(number));
  cells.insert(cells.end(), {std::to_string(result.steps), std::to_string(result.unconverged_steps),
                             core::text_cell(result.state_hash), result.status});
  cells.push_back(checksum(cells));
  return core::join_record(cells) + '\n';
}

bool ResultCsv::read_row(core::Cells cells, Results& results) const {
  if (cells.size() != header_.size()) return false;
  const std::string stored = cells.back();
  cells.pop_back();
  const int design = number_in(cells[0], -1);
  if (stored != checksum(cells) || design < 0 || design >= metadata_.size()) return false;

  auto cell = cells.begin() + leading_columns + std::ssize(metadata_.labels());
  std::vector<double> numbers(columns_.all().size());
  for (double& number : numbers) number = number_in(*cell++, std::numeric_limits<double>::quiet_NaN());
  Result result;
  result.steps = number_in<std::int64_t>(cell[0], 0);
  result.unconverged_steps = number_in<std::int64_t>(cell[1], 0);
  result.state_hash = cell[2].substr(cell[2].starts_with('\'') ? 1 : 0);
  result.status = cell[3];
  columns_.from_row(design, numbers, result);
  results[design] = std::move(result);
  return true;
}

/// Whether it is a torn write, which stops short of the end of its checksum. A stray quote also runs to the end of the
/// text, but over other rows' checksums.
bool ResultCsv::is_torn(const core::Record& record, std::string_view text) const {
  if (record.ended || record.cells.size() > header_.size()) return false;
  if (record.cells.size() < header_.size()) return text.find(fingerprint_) == text.npos;
  return record.misquoted < 0 && record.cells.back().size() < fingerprint_.size() + row_hash_digits;
}

std::size_t ResultCsv::read(std::string_view text, Results& results) const {
  if (header().starts_with(text)) return 0;
  const std::string other_batch =
      "it holds the results of another batch, or a scene, the table or an option has changed since.";
  std::string_view rest = text.substr(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
  if (const core::Cells names = core::take_record(rest, ',').cells; names != header_) {
    throw InputError(names.back() == header_.back() ? other_batch
                                                    : "it is not a file of results as Pliant writes them.");
  }
  for (std::size_t number = 2; !rest.empty(); ++number) {
    const std::string_view from_here = rest;
    const core::Record record = core::take_record(rest, ',');
    if (record.cells == core::Cells{""} && record.ended) continue;
    if (read_row(record.cells, results)) continue;
    if (is_torn(record, from_here)) return text.size() - from_here.size();
    const std::string& last = record.cells.back();
    if (last.size() == fingerprint_.size() + row_hash_digits && !last.starts_with(fingerprint_))
      throw InputError(other_batch);
    throw InputError("row " + std::to_string(number) +
                     " has been changed, as saving from a spreadsheet does. Delete that row to have it run again.");
  }
  return text.size();
}

}  // namespace pliant::study
