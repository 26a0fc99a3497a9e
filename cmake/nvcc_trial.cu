// Compiled before the CUDA back end is enabled. An nvcc that is too old for the machine's libraries fails on these.

#include <algorithm>
#include <chrono>
#include <cmath>
#include <functional>
#include <memory>
#include <string>
#include <vector>

__global__ void root(double* x) { *x = sqrt(*x); }

int main() { return 0; }
