#include "server/data_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>
#include <uriparser/Uri.h>

#include <array>
#include <cerrno>
#include <system_error>

#include "pliant/error.hpp"

namespace pliant::server {
namespace {

constexpr int application_id = 0x504c4e54;  // "PLNT"
/// Enough to checkpoint a write-ahead log with the largest request, and then to fill a log again.
constexpr off_t reserve_bytes = 32 << 20;

// Each migrates to the next version of the schema. A job that is running is stored as queued, so a crash needs no
// recovery. The table `legends` holds each job's BatchMetadata.
constexpr std::array migrations = {R"(
  CREATE TABLE jobs (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE DEFAULT (lower(hex(randomblob(12)))),
    idempotency_key TEXT UNIQUE,
    created TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
    title TEXT NOT NULL,
    varied TEXT NOT NULL,
    total INTEGER NOT NULL,
    elements REAL NOT NULL,
    work REAL NOT NULL,
    status TEXT NOT NULL DEFAULT 'queued' CHECK (status IN ('queued', 'done', 'failed', 'cancelled')),
    error TEXT NOT NULL DEFAULT '',
    done INTEGER NOT NULL DEFAULT 0
  );
  CREATE INDEX queue ON jobs (number) WHERE status = 'queued';
  CREATE TABLE requests (
    job INTEGER PRIMARY KEY REFERENCES jobs,
    csv_header TEXT NOT NULL,
    json TEXT NOT NULL
  );
  CREATE TABLE results (
    job INTEGER NOT NULL REFERENCES jobs,
    design INTEGER NOT NULL,
    arrival INTEGER NOT NULL,
    json TEXT NOT NULL,
    csv TEXT NOT NULL,
    UNIQUE (job, design),
    UNIQUE (job, arrival)
  );
)",
                                   R"(
  ALTER TABLE results ADD COLUMN packed TEXT NOT NULL DEFAULT '';
  CREATE TABLE legends (
    job INTEGER PRIMARY KEY REFERENCES jobs,
    json TEXT NOT NULL
  );
)"};
constexpr int schema_version = migrations.size();

/// An external backup may hold a lock.
constexpr int busy_milliseconds = 2000;
/// The system caches the file, so SQLite need keep little of it.
constexpr auto small_cache = "PRAGMA cache_size = -256; PRAGMA temp_store = MEMORY;";

core::Descriptor open_folder(const std::filesystem::path& path) try {
  std::error_code ignored;  // some file systems have no permissions
  if (create_directories(path)) permissions(path, std::filesystem::perms::owner_all, ignored);
  return {path, O_RDONLY | O_DIRECTORY};
} catch (const std::system_error& error) {
  throw InputError("cannot use it as a folder: " + error.code().message() + ".");
}

}  // namespace

DataFolder::DataFolder(const std::filesystem::path& path)
    : lock_(open_folder(path)),
      file_(std::filesystem::absolute(path) / "jobs.sqlite"),
      reserve_(std::filesystem::absolute(path) / "reserve") {
  if (flock(lock_, LOCK_EX | LOCK_NB) != 0) {
    throw InputError(errno == EWOULDBLOCK ? "another server is using this folder. Stop it, or give this one its own."
                                          : "cannot lock it: " + std::generic_category().message(errno) + ".");
  }
  if (std::filesystem::exists(file_)) check_version();
  release_reserve();  // opening the database takes room too
}

void DataFolder::keep_reserve() const {
  const int file = open(reserve_.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
  constexpr off_t piece = 1 << 20;
  for (off_t kept = 0; kept < reserve_bytes; kept += piece) {
    if (posix_fallocate(file, kept, piece) != 0) break;
  }
  close(file);
}

void DataFolder::release_reserve() const { unlink(reserve_.c_str()); }

void DataFolder::check_version() const {
  // Even a read-only connection creates a write-ahead log, unless the file is opened as immutable.
  std::string uri(8 + 3 * file_.size(), '\0');
  uriUnixFilenameToUriStringA(file_.c_str(), uri.data());
  uri = uri.substr(0, uri.find('\0')) + (std::filesystem::exists(file_ + "-wal") ? "" : "?immutable=1");
  Database database(uri, SQLite::OPEN_READONLY | SQLite::OPEN_URI, busy_milliseconds);
  const int version = database.execAndGet("PRAGMA user_version");
  if (version > schema_version) {
    throw InputError("a later version of Pliant wrote this database: its schema is version " + std::to_string(version) +
                     ", and this program knows " + std::to_string(schema_version) +
                     ". Update Pliant, or choose another folder.");
  }
  const bool is_blank = version == 0 && database.execAndGet("SELECT count(*) FROM sqlite_master").getInt() == 0;
  if (!is_blank && database.execAndGet("PRAGMA application_id").getInt() != application_id) {
    throw InputError("its jobs.sqlite is not Pliant's. Choose another folder.");
  }
}

Database DataFolder::open_for_writing() const {
  Database database(file_, SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE, busy_milliseconds);
  const int version = database.execAndGet("PRAGMA user_version");
  if (version == 0) database.exec("PRAGMA auto_vacuum = INCREMENTAL");
  // Foreign keys are off, since a job's results outlive it while the store removes them.
  database.exec(std::string(small_cache) +
                "PRAGMA journal_mode = WAL; PRAGMA journal_size_limit = 4194304; PRAGMA synchronous = FULL;"
                "PRAGMA foreign_keys = OFF; PRAGMA secure_delete = OFF");
  if (version == schema_version) return database;
  SQLite::Transaction transaction(database, SQLite::TransactionBehavior::IMMEDIATE);
  for (int next = version; next < schema_version; ++next) database.exec(migrations.at(next));
  database.exec("PRAGMA application_id = " + std::to_string(application_id) +
                "; PRAGMA user_version = " + std::to_string(schema_version));
  transaction.commit();
  return database;
}

Database DataFolder::open_for_reading() const {
  Database database(file_, SQLite::OPEN_READONLY, busy_milliseconds);
  database.exec(small_cache);
  return database;
}

}  // namespace pliant::server
