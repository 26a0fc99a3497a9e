// The kernels, and every call of the CUDA runtime.

#include <cuda_runtime.h>

#include <string>
#include <vector>

#include "cuda/block.hpp"
#include "cuda/device.hpp"
#include "pliant/error.hpp"

namespace pliant::cuda {
namespace {

struct HardwareLanes {
  __device__ int block() const { return static_cast<int>(blockIdx.x); }
  __device__ int index() const { return static_cast<int>(threadIdx.x); }
  __device__ int count() const { return static_cast<int>(blockDim.x); }
  __device__ int claim(int* counter) const { return atomicAdd(counter, 1); }

  /// The barrier is also a memory fence for the block, in global and in shared memory.
  template <class Site>
  __device__ void barrier() const {
    __syncthreads();
  }

  __device__ std::int64_t nanoseconds() const {
    std::int64_t time = 0;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(time));
    return time;
  }
};

// Two of the widest blocks on a multiprocessor leave each lane 128 registers.
__global__ void __launch_bounds__(max_lanes, 2) step_environments(const Launch launch) {
  extern __shared__ __align__(16) std::byte shared[];
  run_block(HardwareLanes{}, launch, shared);
}

__global__ void copy_regions(const CopyRegion* regions) {
  const CopyRegion region = regions[blockIdx.x];
  for (std::size_t i = threadIdx.x; i < region.bytes; i += blockDim.x) region.to[i] = region.from[i];
}

std::string describe(cudaError_t error) {
  return std::string(cudaGetErrorString(error)) + " (" + cudaGetErrorName(error) + ")";
}

void check(cudaError_t error, const char* action) {
  if (error != cudaSuccess) throw Error(std::string("the GPU failed to ") + action + ": " + describe(error) + ".");
}

/// It uses the default stream of device 0, which every host thread starts with, so any thread may call it.
class CudaDevice final : public Device {
 public:
  explicit CudaDevice(const cudaFuncAttributes& kernel) {
    check(cudaGetDeviceProperties(&properties_, 0), "describe itself");
    stack_to_reserve_ =
        kernel.localSizeBytes * properties_.maxThreadsPerMultiProcessor * properties_.multiProcessorCount;
  }
  ~CudaDevice() override {
    for (void* allocation : allocations_) cudaFree(allocation);  // nothing can be done about a failure
  }

  std::string name() const override { return properties_.name; }

  std::size_t free_memory() const override {
    std::size_t free = 0;
    std::size_t total = 0;
    check(cudaMemGetInfo(&free, &total), "report its memory");
    return free;
  }

  std::size_t stack_to_reserve() const override { return stack_to_reserve_; }

  int resident_blocks(int lanes) const override {
    int blocks = 0;
    check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, step_environments, lanes,
                                                        shared_bytes<HardwareLanes>(lanes)),
          "report its occupancy");
    return blocks * properties_.multiProcessorCount;
  }

  std::byte* allocate(std::size_t bytes) override {
    void*& allocation = allocations_.emplace_back();
    const cudaError_t error = cudaMalloc(&allocation, bytes);
    if (error == cudaErrorMemoryAllocation) {
      cudaGetLastError();  // clears the error, which the next launch would otherwise report
      allocation = nullptr;
    } else {
      check(error, "allocate memory");
    }
    return static_cast<std::byte*>(allocation);
  }

  // With pageable memory, cudaMemcpy returns once an upload's source may be reused, or a download is complete.
  void upload(std::byte* to, const void* from, std::size_t bytes) override {
    check(cudaMemcpy(to, from, bytes, cudaMemcpyHostToDevice), "take data");
  }

  void download(void* to, const std::byte* from, std::size_t bytes) override {
    check(cudaMemcpy(to, from, bytes, cudaMemcpyDeviceToHost), "return data");
  }

  void copy(const CopyRegion* regions, int count) override {
    copy_regions<<<count, max_lanes>>>(regions);
    check(cudaGetLastError(), "start a copy");
  }

  void run(const Launch& launch, int blocks, int lanes) override {
    step_environments<<<blocks, lanes, shared_bytes<HardwareLanes>(lanes)>>>(launch);
    check(cudaGetLastError(), "start the simulation");
    check(cudaStreamSynchronize(nullptr), "run the simulation");
    stack_to_reserve_ = 0;
  }

 private:
  cudaDeviceProp properties_{};
  std::size_t stack_to_reserve_ = 0;
  std::vector<void*> allocations_;
};

/// CUDA writes 12.4 as 12040.
std::string version_text(int version) {
  return std::to_string(version / 1000) + "." + std::to_string(version % 1000 / 10);
}

[[noreturn]] void refuse(cudaError_t error) {
  int driver = 0;  // stays 0 if there is none
  cudaDriverGetVersion(&driver);
  if (driver == 0 || error == cudaErrorStubLibrary) throw NoGpu("no NVIDIA GPU driver is installed.");
  if (error == cudaErrorNoDevice) throw NoGpu("the NVIDIA driver shows no GPU. Check CUDA_VISIBLE_DEVICES.");
  if (error == cudaErrorInsufficientDriver || error == cudaErrorUnsupportedPtxVersion) {
    throw InputError("the NVIDIA driver is for CUDA " + version_text(driver) + ", but this build needs " +
                     version_text(CUDART_VERSION) + ". Update the driver, or build Pliant with an older toolkit.");
  }
  if (error == cudaErrorNoKernelImageForDevice || error == cudaErrorInvalidDeviceFunction) {
    throw InputError("this build has no code for this GPU. Build Pliant afresh on this machine.");
  }
  throw InputError("the GPU cannot be used: " + describe(error) + ".");
}

}  // namespace

std::unique_ptr<Device> open_device() {
  int count = 0;
  cudaFuncAttributes attributes{};
  cudaError_t error = cudaGetDeviceCount(&count);
  // This loads the kernel, and so fails now if the GPU is taken or cannot run it.
  if (error == cudaSuccess) error = cudaFuncGetAttributes(&attributes, step_environments);
  if (error == cudaSuccess) return std::make_unique<CudaDevice>(attributes);
  cudaGetLastError();
  refuse(error);
}

}  // namespace pliant::cuda
