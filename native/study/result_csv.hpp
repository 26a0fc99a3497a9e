#pragma once

#include <string>
#include <string_view>

#include "files/csv.hpp"
#include "study/columns.hpp"

namespace pliant::study {

/// A batch's results as CSV. Each row ends in the plan's fingerprint and a hash of its other cells, so it shows by
/// itself that it is whole and belongs to this batch.
class ResultCsv {
 public:
  /// The metadata must outlive this.
  ResultCsv(const BatchMetadata& metadata, const std::string& fingerprint);
  explicit ResultCsv(const Plan& plan) : ResultCsv(plan, plan.fingerprint()) {}

  // Each ends in a line break.
  [[nodiscard]] std::string header() const;
  [[nodiscard]] std::string row(int design, const Result& result) const;

  /// Reads a header and rows in any order, which may be cut short at any byte, and returns the length of what is whole.
  /// Throws InputError if the text is of another batch, or has been changed.
  std::size_t read(std::string_view text, Results& results) const;

 private:
  [[nodiscard]] std::string checksum(const core::Cells& cells) const;
  [[nodiscard]] bool read_row(core::Cells cells, Results& results) const;
  [[nodiscard]] bool is_torn(const core::Record& record, std::string_view text) const;

  const BatchMetadata& metadata_;
  Columns columns_;
  std::string fingerprint_;
  core::Cells header_;
};

}  // namespace pliant::study
