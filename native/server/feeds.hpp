#pragma once

// Streamed responses, whose size therefore does not matter. The store and the codec cache must outlive them.

#include <functional>
#include <optional>
#include <string>

#include "server/result_codec.hpp"

namespace pliant::server {

using Feed = std::function<std::optional<std::string>()>;

/// A page of the results that the job had when it was read, in the order of their designs.
Feed json_results(JobStore& store, CodecCache& codecs, const Job& job, int offset, int limit);
Feed csv_results(JobStore& store, CodecCache& codecs, const Job& job, int offset, int limit);

/// Server-sent events until the job ends: the results after the first `seen`, and the job as `describe` gives it.
Feed events(JobStore& store, CodecCache& codecs, const Job& job, int seen,
            std::function<std::string(const Job&)> describe);

}  // namespace pliant::server
