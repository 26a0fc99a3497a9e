#pragma once

// A result is stored with only what its run computed. The names, labels and unvaried values that it is sent with are
// stored once, as its job's metadata. Reading needs no scene, so it does not depend on how later versions parse one.

#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "server/store.hpp"
#include "study/result.hpp"

namespace pliant::server {

std::string pack_metadata(const study::Plan& plan);
Row pack_result(const study::Plan& plan, int design, const study::Result& result);

/// A job's unpacked metadata, with its CSV format.
struct ResultCodec;

/// Unpacks a job's metadata once for all its readers. Any thread may call it.
class CodecCache {
 public:
  /// The store must outlive it.
  explicit CodecCache(JobStore& store) : store_(store) {}

  /// Of a job that has packed results. Throws Error if it has been removed.
  std::shared_ptr<const ResultCodec> of(const Job& job);

 private:
  JobStore& store_;
  std::mutex mutex_;
  std::map<std::int64_t, std::weak_ptr<const ResultCodec>> in_use_;
  std::shared_ptr<const ResultCodec> latest_;  // kept alive for a client that reads page after page
};

/// Formats the stored rows of one job as JSON or CSV.
class RowWriter {
 public:
  RowWriter(CodecCache& codecs, Job job) : codecs_(codecs), job_(std::move(job)) {}

  std::string json(const Row& row);
  std::string csv(const Row& row);

 private:
  const ResultCodec& codec();

  CodecCache& codecs_;
  Job job_;
  std::shared_ptr<const ResultCodec> codec_;
};

}  // namespace pliant::server
