#pragma once

#include <chrono>
#include <utility>

#include "study/append_file.hpp"
#include "study/result_csv.hpp"

namespace pliant::study {

/// A CSV file that takes each result as it comes. It throws as AppendFile does.
class ResultFile {
 public:
  ResultFile(const std::filesystem::path& path, const Plan& plan, bool must_be_empty)
      : csv_(plan), file_(path, "batch", must_be_empty) {}

  /// Keeps the whole rows of `text`, which is the file's or empty, and adds them to `results`. An InputError leaves
  /// the file as it was.
  void start(const std::string& text, Results& results) const {
    std::size_t whole = 0;
    try {
      whole = csv_.read(text, results);
    } catch (const InputError& error) {
      throw InputError("cannot resume: " + std::string(error.what()) + " To start anew, name another file.");
    }
    file_.truncate(whole);
    if (whole == 0) file_.add(csv_.header());
    if (whole > 0 && text[whole - 1] != '\n') file_.add("\n");
  }

  void add(int design, const Result& result) const { file_.add(csv_.row(design, result)); }

  /// Calls fsync, at most once a second, so that a power cut loses little.
  void sync() {
    if (std::chrono::steady_clock::now() < next_sync_) return;
    file_.sync();
    next_sync_ = std::chrono::steady_clock::now() + std::chrono::seconds(1);
  }

  /// Atomically replaces the file by one with its rows in order. Nothing can be added afterwards.
  void finish(const Results& results) const {
    file_.replace([&](int file) {
      std::string text = csv_.header();
      for (const auto& [design, result] : results) {
        text += csv_.row(design, result);
        if (text.size() >= 1 << 16) core::write_all(file, std::exchange(text, ""));
      }
      core::write_all(file, text);
    });
  }

 private:
  ResultCsv csv_;
  AppendFile file_;
  std::chrono::steady_clock::time_point next_sync_;
};

}  // namespace pliant::study
