# Sets `result` to nvcc's options for machine code for each architecture in `known`, the text of `nvcc --list-gpu-code`.
# All of it comes from the PTX of the oldest, so the source is compiled once. That PTX is kept too, for later GPUs.
function(code_for_every_gpu result known)
  string(REGEX MATCHALL "sm_[0-9]+" architectures "${known}")
  list(REMOVE_DUPLICATES architectures)
  list(SORT architectures COMPARE NATURAL)
  list(GET architectures 0 oldest)
  string(REPLACE sm compute ptx ${oldest})
  list(JOIN architectures , code)
  set(${result} --gpu-architecture=${ptx} --gpu-code=${code},${ptx} PARENT_SCOPE)
endfunction()
