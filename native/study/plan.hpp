#pragma once

#include <functional>
#include <string>
#include <vector>

#include "model/queries.hpp"
#include "study/metadata.hpp"
#include "study/sweep.hpp"

namespace pliant::study {

/// With their values. Throws InputError.
using core::parameters_of;
/// Those that any of the scenes has, each name once.
std::vector<Parameter> parameters_of(const std::vector<Source>& sources);

/// The designs of a batch: each scene, with each row of the table, at each point of the sweeps' grid.
/// They are numbered in that order, the last sweep changing fastest, and made only when asked for.
class Plan : public BatchMetadata {
 public:
  static constexpr int max_designs = tables::Table::max_rows;

  /// Throws InputError if the parts do not fit together, or if there is nothing that could run. It gives up on a
  /// scene that can be built neither as it is nor as any of its first `max_tries` designs. `validate` is called before
  /// any scene is built, and may throw.
  Plan(std::vector<Source> sources, tables::Table table, std::vector<Sweep> sweeps, int max_tries = 4096,
       const std::function<void(const Plan&)>& validate = {});

  /// The parameters that the table and the sweeps set.
  [[nodiscard]] const std::vector<std::string>& varied() const { return varied_; }

  /// Throws InputError.
  [[nodiscard]] Scene scene_of(int design) const;
  /// The value of each parameter of its source; NaN for one that has none, in an invalid design.
  [[nodiscard]] std::vector<double> values_of(int design) const;

  /// Differs between batches whose results may differ. The names of the scenes' files play no part.
  [[nodiscard]] std::string fingerprint() const;

 private:
  void count_designs(std::size_t rows);
  void check_varied() const;
  std::string find_probes(int source_index, int max_tries);
  [[nodiscard]] std::vector<double> varied_values(int design) const;

  std::vector<tables::Table::Column> columns_;
  std::vector<Sweep> sweeps_;
  std::vector<std::string> varied_;
};

}  // namespace pliant::study
