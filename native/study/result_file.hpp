#pragma once

#include <chrono>
#include <filesystem>

#include "study/result_csv.hpp"

namespace pliant::study {

/// A CSV file that takes each result as it comes. Wherever the program is killed, every row that was added is in it.
/// Only one process at a time can have it. A write that fails throws Error.
class ResultFile {
 public:
  /// What to do if the file exists and is not empty.
  enum class Mode { refuse, resume, overwrite };

  /// Adds the rows that it resumes to `results`. An InputError leaves the file as it was.
  ResultFile(const std::filesystem::path& path, Mode mode, const Plan& plan, Results& results);

  void add(int design, const Result& result);
  /// Calls fsync, at most once a second, so that a power cut loses little.
  void sync();
  /// Atomically replaces the file by one with its rows in order. Nothing can be added afterwards.
  void finish(const Results& results);

 private:
  class Descriptor {
   public:
    explicit Descriptor(int number) : number_(number) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor();
    operator int() const { return number_; }

   private:
    int number_;
  };

  void lock() const;
  void write(int file, std::string_view text) const;
  void check(bool succeeded) const;

  std::filesystem::path path_;
  ResultCsv csv_;
  Descriptor file_;
  std::chrono::steady_clock::time_point next_sync_;
};

}  // namespace pliant::study
