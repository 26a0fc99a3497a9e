#pragma once

#include <string>
#include <vector>

#include "batch/stopwatch.hpp"
#include "commands.hpp"
#include "pliant/optimize.hpp"
#include "progress.hpp"

namespace pliant::cli {

/// What `pliant optimize` prints: its progress on standard error, and then its result.
class SearchReport {
 public:
  /// The arguments must outlive it.
  SearchReport(const Options& options, const Goal& goal, const Layout& layout,
               const std::vector<Layout::Parameter>& varied);

  /// A line whenever the best design has changed.
  void show(const SearchResult& now);
  void show_time_left();
  void conclude(const SearchResult& result, const std::string& history);

 private:
  [[nodiscard]] std::string value_text(double value) const;
  [[nodiscard]] double mean_fill(const SearchResult::Design& design) const;
  [[nodiscard]] std::string json_of(const SearchResult& result, const std::string& error) const;
  void print_result(const SearchResult& result, const std::string& history) const;

  const Options& options_;
  const Goal& goal_;
  const Layout& layout_;
  const std::vector<Layout::Parameter>& varied_;
  std::string unit_;  ///< of the objective, if that is one probe
  ProgressBar bar_;
  SearchMethod method_ = SearchMethod::automatic;
  int shown_ = -1;  ///< index of the evaluation last printed
  int done_ = 0;    ///< evaluations in this process, like planned_
  int planned_ = 0;
  pliant::batch::Stopwatch watch_;
};

}  // namespace pliant::cli
