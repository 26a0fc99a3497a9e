#pragma once

#include "rubber/curve.hpp"
#include "rubber/sheet.hpp"

namespace pliant::rubber {

/// The material of a model that follows the curves best, as a scene has it, to six digits. `terms` is the most that it
/// may have, or 0 for the model's most. The same curves always give the same material. Throws InputError.
Json fit_material(const std::vector<Curve>& curves, const std::string& model, int terms);

}  // namespace pliant::rubber
