#pragma once

// A result is stored with only what its run found out. The names, labels and unvaried values that it is sent with are
// stored once, in its job's legend. Reading needs no scene, so it does not depend on how later versions read one.

#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "server/store.hpp"
#include "study/result.hpp"

namespace pliant::server {

std::string pack_legend(const study::Plan& plan);
Row pack_result(const study::Plan& plan, int design, const study::Result& result);

/// A legend, unpacked.
struct Codebook;

/// Unpacks a job's legend once for all who read it. Any thread may call it.
class Codebooks {
 public:
  /// The store must outlive it.
  explicit Codebooks(Store& store) : store_(store) {}

  /// Of a job that has packed results. Throws Error if it has been removed.
  std::shared_ptr<const Codebook> of(const Job& job);

 private:
  Store& store_;
  std::mutex mutex_;
  std::map<std::int64_t, std::weak_ptr<const Codebook>> in_use_;
  std::shared_ptr<const Codebook> latest_;  // for a client that reads page after page
};

/// Gives the rows of one job the forms in which they are sent.
class RowWriter {
 public:
  RowWriter(Codebooks& codebooks, Job job) : codebooks_(codebooks), job_(std::move(job)) {}

  std::string json(const Row& row);
  std::string csv(const Row& row);

 private:
  const Codebook& codebook();

  Codebooks& codebooks_;
  Job job_;
  std::shared_ptr<const Codebook> codebook_;
};

}  // namespace pliant::server
