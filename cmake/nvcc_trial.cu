// Compiled before the CUDA back end is enabled. An nvcc that is older than the machine's C or C++ library fails on these.

#include <algorithm>
#include <chrono>
#include <cmath>
#include <functional>
#include <memory>
#include <string>
#include <vector>

__global__ void root(double* x) { *x = sqrt(*x); }

int main() { return 0; }
