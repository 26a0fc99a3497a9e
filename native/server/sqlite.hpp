#pragma once

#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>

namespace pliant::server {

using SQLite::Database;
using SQLite::Statement;
/// The database could not be read or written, mostly because the disk is full.
using StorageError = SQLite::Exception;

/// A statement with its parameters. Values are always bound, never written into SQL.
template <class... Value>
Statement query(const Database& database, const std::string& sql, const Value&... values) {
  Statement statement(database, sql);
  if constexpr (sizeof...(values) > 0) SQLite::bind(statement, values...);
  return statement;
}

}  // namespace pliant::server
