#pragma once

// A probe as the Model holds it. Its kinds are in probes/.

#include <cstring>
#include <string_view>
#include <type_traits>

#include "math/portable.hpp"
#include "model/format.hpp"

namespace pliant::core {

/// What a probe reads. Each of those beyond the motion costs a pass that most scenes can do without, and the ledger
/// costs one in every sub-step. One that needs only the `readings` of other probes is read after them.
enum class ProbeNeeds { readings, motion, active_set, gradient, ledger };

struct ProbeType {
  std::string_view name;
  std::string_view unit;  ///< if it ends in "/m", the depth multiplies it
  int size = 1;           ///< 2 for a vector
  ProbeNeeds needs = ProbeNeeds::motion;
  std::vector<Key> keys;               ///< besides "name" and "type"
  std::string_view actuator;           ///< the type of actuator that it reads, if it reads one
  std::string_view why_no_derivative;  ///< if it has none
};

struct Probe {
  int kind = 0;  ///< in probes/kinds.hpp
  int body = -1;
  int turn = -1;  ///< of an angle: the internal variable that follows it through the sub-steps, to count whole turns
  ProbeNeeds needs = ProbeNeeds::motion;
  bool is_per_depth = false;
  double settings[4] = {};  ///< the bytes of its kind's own struct

  template <class Kind>
  void set(const Kind& value) {
    static_assert(std::is_trivially_copyable_v<Kind> && sizeof(Kind) <= sizeof(settings));
    if constexpr (!std::is_empty_v<Kind>) std::memcpy(settings, &value, sizeof(Kind));
  }
  template <class Kind>
  PLIANT_SHARED Kind as() const {
    Kind value;
    std::memcpy(static_cast<void*>(&value), settings, sizeof(Kind));
    return value;
  }
};

template <class T>
struct StepEndOf;

}  // namespace pliant::core
