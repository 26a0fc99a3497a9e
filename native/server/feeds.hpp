#pragma once

// Answers that are sent piece by piece, so that their size does not matter. The store and the codebooks must outlive
// them.

#include <functional>
#include <optional>
#include <string>

#include "server/codebook.hpp"

namespace pliant::server {

using Feed = std::function<std::optional<std::string>()>;

/// Of the results that the job had when it was read, in the order of their designs.
Feed json_results(Store& store, Codebooks& codebooks, const Job& job, int offset, int limit);
Feed csv_results(Store& store, Codebooks& codebooks, const Job& job, int offset, int limit);

/// Server-sent events: the results after the first `seen`, with the job as `describe` gives it, until the job has
/// ended.
Feed events(Store& store, Codebooks& codebooks, const Job& job, int seen,
            std::function<std::string(const Job&)> describe);

}  // namespace pliant::server
