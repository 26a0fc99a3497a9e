#pragma once

#include "model/meshed_body.hpp"

namespace pliant::core {

/// A box picks whole elements by their centres. This refuses one whose pick misrepresents the material that is in it,
/// as that of a layer thinner than the elements does. `chosen` are those that users see, ascending, and may be none.
void check_box_fit(const MeshedBody& body, const Value& box, const std::vector<int>& chosen);

}  // namespace pliant::core
