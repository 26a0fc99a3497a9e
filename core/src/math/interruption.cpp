#include "math/interruption.hpp"

#include <utility>

namespace pliant {
namespace {

thread_local const Interruptible* innermost_scope = nullptr;

}  // namespace

Interruptible::Interruptible(const std::atomic<bool>& flag, const Interruptible* outer)
    : flag_(flag), outer_(outer), hidden_(std::exchange(innermost_scope, this)) {}

Interruptible::~Interruptible() { innermost_scope = hidden_; }

const Interruptible* Interruptible::innermost() { return innermost_scope; }

bool Interruptible::is_raised(const Interruptible* scope) {
  while (scope != nullptr && !scope->flag_) scope = scope->outer_;
  return scope != nullptr;
}

void core::heed_interruption() {
  if (is_interrupted()) throw Interrupted();
}

}  // namespace pliant
