#pragma once

// The material laws. Listing one here is all that it needs (CONTRIBUTING.md). The first is the default.

#include "math/kinds.hpp"
#include "terms/laws/gent.hpp"
#include "terms/laws/mooney_rivlin.hpp"
#include "terms/laws/neo_hookean.hpp"
#include "terms/laws/ogden.hpp"
#include "terms/laws/yeoh.hpp"

namespace pliant::core {

using Laws = Kinds<NeoHookean, Yeoh, MooneyRivlin, Gent, Ogden>;

}  // namespace pliant::core
