#pragma once

namespace pliant::bench {

/// Prints the processor time to read and check meshes of 100,000 and a million triangles, in each format.
void bench_files();

}  // namespace pliant::bench
