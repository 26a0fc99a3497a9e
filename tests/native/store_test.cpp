// Removing jobs from the server's database.

#include "server/store.hpp"

#include <sqlite3.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "native/program.hpp"

namespace pliant::testing {
namespace {

/// While it lives, SQLite finds that the folder is a disk with no more room than its files take now.
class FullDisk {
 public:
  explicit FullDisk(const std::filesystem::path& folder) {
    folder_ = folder;
    capacity_ = used();
    replace_writes(reinterpret_cast<sqlite3_syscall_ptr>(&write_if_room));
  }
  FullDisk(const FullDisk&) = delete;
  FullDisk& operator=(const FullDisk&) = delete;
  ~FullDisk() { replace_writes(nullptr); }

 private:
  static void replace_writes(sqlite3_syscall_ptr call) {
    sqlite3_vfs* system = sqlite3_vfs_find(nullptr);
    for (const char* name : {"pwrite", "pwrite64"}) system->xSetSystemCall(system, name, call);
  }

  static off_t used() {
    off_t bytes = 0;
    for (const auto& file : std::filesystem::directory_iterator(folder_)) bytes += static_cast<off_t>(file.file_size());
    return bytes;
  }

  static ssize_t write_if_room(int file, const void* bytes, std::size_t count, off_t offset) {
    struct stat status {};
    fstat(file, &status);
    const off_t growth = offset + static_cast<off_t>(count) - status.st_size;
    if (growth <= 0 || used() + growth <= capacity_) return pwrite(file, bytes, count, offset);
    errno = ENOSPC;
    return -1;
  }

  static inline std::filesystem::path folder_;
  static inline off_t capacity_ = 0;
};

/// Each result takes a page of 4 KiB.
server::Job add_job(server::JobStore& store, int results) {
  server::Job job = store.add({.size = {results}}, "", "{}", "");
  std::vector<server::Row> rows;
  for (int design = 0; design < results; ++design) {
    rows.push_back({design, std::string(3000, 'x')});
    if (rows.size() == 500 || design == results - 1) store.add_results(job, std::exchange(rows, {}));
  }
  return store.find(job.id).value_or(job);
}

using JobStore = Program;

TEST_F(JobStore, RemovesAJobFromAFullDiskAndGivesItsRoomBack) {
  server::JobStore store(folder_);
  const server::Job large = add_job(store, 10'000);  // more than the reserve
  const server::Job kept = add_job(store, 600);
  const server::Job small = add_job(store, 1);
  store.remove(add_job(store, 1));  // which empties the log

  const FullDisk disk(folder_);
  for (const server::Job& job : {small, large}) {
    EXPECT_THROW(for (int i = 0; i < 100; ++i) add_job(store, 1), server::StorageError);
    store.remove(job);
    EXPECT_FALSE(store.find(job.id));
  }
  EXPECT_LT(std::filesystem::file_size(folder_ / "jobs.sqlite"), 3U << 20);
  EXPECT_EQ(std::filesystem::file_size(folder_ / "reserve"), 32U << 20);
  EXPECT_TRUE(store.pending(kept).empty());
  EXPECT_EQ(add_job(store, 100).status, "done");
}

TEST_F(JobStore, HidesAndThenClearsWhatARemovalThatWasCutOffLeft) {
  std::optional<server::JobStore> store(folder_);
  const server::Job job = add_job(*store, 3);
  store->add_metadata(job, "{}");
  server::Database database(folder_ / "jobs.sqlite", SQLite::OPEN_READWRITE);
  database.exec("DELETE FROM jobs");
  EXPECT_TRUE(store->results_after(job, -1, 0, 3).empty());
  EXPECT_TRUE(store->arrivals_after(job, 0, 3).empty());

  const auto left = [&] {
    return database
        .execAndGet("SELECT (SELECT count(*) FROM results) + (SELECT count(*) FROM legends) + count(*) FROM requests")
        .getInt();
  };
  EXPECT_EQ(left(), 5);
  store.emplace(folder_);
  EXPECT_EQ(left(), 0);
}

}  // namespace
}  // namespace pliant::testing
