#pragma once

// As much of SQLite as the store needs. Values are always bound, never written into SQL.

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "pliant/error.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace pliant::server {

/// The database could not be read or written, mostly because the disk is full. The call has changed nothing.
class StorageError : public Error {
 public:
  using Error::Error;
};

class Query {
 public:
  Query(sqlite3* database, const char* sql);

  /// Resets the statement and binds these parameters. Texts must outlive the query's rows.
  template <class... Value>
  Query& with(const Value&... values) {
    restart();
    [[maybe_unused]] int place = 0;
    (bind(++place, values), ...);
    return *this;
  }

  /// Goes to the next row, if there is one.
  bool next();

  [[nodiscard]] std::int64_t integer(int column) const;
  [[nodiscard]] double real(int column) const;
  [[nodiscard]] std::string text(int column) const;

 private:
  void restart();
  void bind(int place, int value) { bind(place, std::int64_t{value}); }
  void bind(int place, std::int64_t value);
  void bind(int place, double value);
  void bind(int place, std::string_view value);

  sqlite3* database_;
  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;
};

/// One connection, for one thread at a time.
class Database {
 public:
  /// `options` are those of SQLite's URIs, such as "mode=ro".
  Database(const std::string& file, std::string_view options);

  /// Runs statements that have no parameters.
  void execute(const std::string& sql);

  template <class... Value>
  [[nodiscard]] Query query(const char* sql, const Value&... values) {
    Query made(handle_.get(), sql);
    made.with(values...);
    return made;
  }

  /// The first number of the first row, or 0.
  template <class... Value>
  std::int64_t number(const char* sql, const Value&... values) {
    Query made = query(sql, values...);
    return made.next() ? made.integer(0) : 0;
  }

  /// Returns how many rows it changed.
  template <class... Value>
  int change(const char* sql, const Value&... values) {
    query(sql, values...).next();
    return changes();
  }

  /// All of the work reaches the disk, or none of it does.
  template <class Work>
  void transaction(const Work& work) {
    execute("BEGIN IMMEDIATE");
    try {
      work();
      execute("COMMIT");
    } catch (...) {
      roll_back();
      throw;
    }
  }

 private:
  [[nodiscard]] int changes() const;
  void roll_back();

  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
};

}  // namespace pliant::server
