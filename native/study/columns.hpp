#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "study/result.hpp"

namespace pliant::study {

/// The numbers of a batch's results, side by side. Scenes share a column where they share a name.
class Columns {
 public:
  struct Column {
    std::string name;  ///< "T", "curl" or "tip.x"
    std::string unit;  ///< SI for a probe; as it is shown, for a parameter
    bool is_probe = false;
  };

  /// The metadata must outlive this.
  explicit Columns(const BatchMetadata& metadata);

  /// The parameters, and then the probes.
  [[nodiscard]] const std::vector<Column>& all() const { return columns_; }
  /// A number for each column; NaN where the design has none.
  [[nodiscard]] std::vector<double> to_row(int design, const Result& result) const;
  /// The inverse of to_row, for a result that has its state hash already.
  void from_row(int design, const std::vector<double>& numbers, Result& result) const;

 private:
  struct Places {
    std::vector<std::size_t> parameters;
    std::vector<std::size_t> probes;
  };

  std::size_t place_of(const Column& column);
  [[nodiscard]] const Places& places_of(int design) const;

  const BatchMetadata& metadata_;
  std::vector<Column> columns_;
  std::map<std::pair<std::string, bool>, std::size_t> by_name_;
  std::vector<Places> places_;  // by source
};

}  // namespace pliant::study
