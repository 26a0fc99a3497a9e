#pragma once

#include <functional>
#include <string>
#include <vector>

#include "pliant/scene.hpp"
#include "study/sweep.hpp"
#include "study/table.hpp"

namespace pliant::study {

/// A scene of a batch.
struct Source {
  std::string name;
  Scene scene;
  std::string fault;  ///< why the scene could not be read, which makes each of its designs invalid
  std::vector<Parameter> parameters;
  std::vector<Layout::Probe> probes;  ///< Plan fills these in
};

/// With their values. Throws InputError.
std::vector<Parameter> parameters_of(const Scene& scene);
/// Those that any of the scenes has, each name once.
std::vector<Parameter> parameters_of(const std::vector<Source>& sources);

/// The designs of a batch: each scene, with each row of the table, at each point of the sweeps' grid.
/// They are numbered in that order, the last sweep changing fastest, and made only when asked for.
class Plan {
 public:
  static constexpr int most_designs = 10'000'000;

  /// Throws InputError if the parts do not fit together, or if there is nothing that could run. It gives up on a
  /// scene that can be built neither as it is nor as any of its first `most_tries` designs. `vet` is called before any
  /// scene is built, and may throw.
  Plan(std::vector<Source> sources, Table table, std::vector<Sweep> sweeps, int most_tries = 4096,
       const std::function<void(const Plan&)>& vet = {});

  [[nodiscard]] int size() const { return per_source_ * static_cast<int>(sources_.size()); }
  [[nodiscard]] const std::vector<Source>& sources() const { return sources_; }
  [[nodiscard]] const std::vector<Table::Column<std::string>>& labels() const { return table_.labels; }
  /// The parameters that the table and the sweeps set.
  [[nodiscard]] const std::vector<std::string>& varied() const { return varied_; }

  [[nodiscard]] const Source& source_of(int design) const { return sources_[design / per_source_]; }
  [[nodiscard]] int row_of(int design) const { return design % per_source_ / per_row_; }
  /// Throws InputError.
  [[nodiscard]] Scene scene_of(int design) const;
  /// The value of each parameter of its source; NaN for one that has none, in an invalid design.
  [[nodiscard]] std::vector<double> values_of(int design) const;

  /// Differs between batches whose results may differ. The names of the scenes' files play no part.
  [[nodiscard]] std::string fingerprint() const;

 private:
  void count_designs();
  void check_varied() const;
  std::string find_probes(int source_index, int most_tries);
  [[nodiscard]] std::vector<double> varied_values(int design) const;

  std::vector<Source> sources_;
  Table table_;
  std::vector<Sweep> sweeps_;
  std::vector<std::string> varied_;
  int per_row_ = 1;
  int per_source_ = 1;
};

}  // namespace pliant::study
