// Takes the place of device.cu in a build without CUDA.

#include "cuda/device.hpp"

namespace pliant::cuda {

std::unique_ptr<Device> open_device() {
  throw NoGpu("this build of Pliant has no CUDA back end. Build it with the CUDA toolkit's nvcc on the PATH.");
}

}  // namespace pliant::cuda
