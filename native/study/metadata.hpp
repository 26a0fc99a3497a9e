#pragma once

#include <string>
#include <utility>
#include <vector>

#include "pliant/scene.hpp"
#include "tables/table.hpp"

namespace pliant::study {

using tables::Labels;
using tables::Parameter;

/// A scene of a batch.
struct Source {
  std::string name;
  Scene scene;
  std::string fault;  ///< why the scene could not be read, which makes each of its designs invalid
  std::vector<Parameter> parameters;
  std::vector<Layout::Probe> probes;  ///< Plan fills these in
};

/// The names and labels that the results of a batch are written with, and which of them each design has.
class BatchMetadata {
 public:
  /// Each source has `rows` rows of the table, and each of those `per_row` designs.
  BatchMetadata(std::vector<Source> sources, std::vector<Labels> labels, int rows = 1, int per_row = 1)
      : sources_(std::move(sources)), labels_(std::move(labels)), rows_(rows), per_row_(per_row) {}

  [[nodiscard]] const std::vector<Source>& sources() const { return sources_; }
  [[nodiscard]] const std::vector<Labels>& labels() const { return labels_; }
  [[nodiscard]] int rows() const { return rows_; }
  [[nodiscard]] int per_row() const { return per_row_; }
  [[nodiscard]] int per_source() const { return rows_ * per_row_; }
  [[nodiscard]] int size() const { return per_source() * static_cast<int>(sources_.size()); }

  [[nodiscard]] const Source& source_of(int design) const { return sources_[design / per_source()]; }
  [[nodiscard]] int row_of(int design) const { return design % per_source() / per_row_; }

 protected:
  std::vector<Source> sources_;
  std::vector<Labels> labels_;
  int rows_;
  int per_row_;
};

}  // namespace pliant::study
