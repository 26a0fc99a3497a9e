#include "server/sqlite.hpp"

#include <sqlite3.h>

#include <system_error>

namespace pliant::server {
namespace {

void check(sqlite3* database, int outcome) {
  if (outcome == SQLITE_OK) return;
  const int cause = outcome == SQLITE_IOERR || outcome == SQLITE_CANTOPEN ? sqlite3_system_errno(database) : 0;
  throw StorageError(sqlite3_errmsg(database) +
                     (cause == 0 ? "" : " (" + std::generic_category().message(cause) + ")"));
}

/// The path must be absolute.
std::string uri_of(const std::string& path, std::string_view options) {
  std::string uri = "file://";
  for (const char letter : path) {
    uri += letter == '%' ? "%25" : letter == '?' ? "%3f" : letter == '#' ? "%23" : std::string(1, letter);
  }
  return uri.append("?").append(options);
}

}  // namespace

Query::Query(sqlite3* database, const char* sql) : database_(database), statement_(nullptr, sqlite3_finalize) {
  sqlite3_stmt* prepared = nullptr;
  check(database, sqlite3_prepare_v2(database, sql, -1, &prepared, nullptr));
  statement_.reset(prepared);
}

bool Query::next() {
  const int outcome = sqlite3_step(statement_.get());
  if (outcome != SQLITE_ROW && outcome != SQLITE_DONE) check(database_, outcome);
  return outcome == SQLITE_ROW;
}

std::int64_t Query::integer(int column) const { return sqlite3_column_int64(statement_.get(), column); }

double Query::real(int column) const { return sqlite3_column_double(statement_.get(), column); }

std::string Query::text(int column) const {
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column));
  return {bytes, bytes + sqlite3_column_bytes(statement_.get(), column)};
}

void Query::restart() { sqlite3_reset(statement_.get()); }

void Query::bind(int place, std::int64_t value) {
  check(database_, sqlite3_bind_int64(statement_.get(), place, value));
}

void Query::bind(int place, double value) { check(database_, sqlite3_bind_double(statement_.get(), place, value)); }

void Query::bind(int place, std::string_view value) {
  const char* bytes = value.empty() ? "" : value.data();  // a null pointer would be NULL
  check(database_, sqlite3_bind_text64(statement_.get(), place, bytes, value.size(), SQLITE_STATIC, SQLITE_UTF8));
}

Database::Database(const std::string& file, std::string_view options) : handle_(nullptr, sqlite3_close) {
  constexpr int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX;
  sqlite3* opened = nullptr;
  const int outcome = sqlite3_open_v2(uri_of(file, options).c_str(), &opened, flags, nullptr);
  handle_.reset(opened);
  check(opened, outcome);
  sqlite3_busy_timeout(opened, /*milliseconds=*/2000);  // an external backup may hold a lock
}

void Database::execute(const std::string& sql) {
  check(handle_.get(), sqlite3_exec(handle_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

int Database::changes() const { return sqlite3_changes(handle_.get()); }

/// After some errors SQLite has rolled back already, and then this fails harmlessly.
void Database::roll_back() { sqlite3_exec(handle_.get(), "ROLLBACK", nullptr, nullptr, nullptr); }

}  // namespace pliant::server
