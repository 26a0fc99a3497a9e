#pragma once

#include "model/builder.hpp"

namespace pliant::core {

/// Whether a body of quadrilaterals has nearly incompressible material in a layer of a few cells, between two faces
/// that it is bonded to: holds, rigid pieces or far stiffer material. Such a layer gives way by bulging, which so few
/// cells cannot do. A pad that is four cells thick would be 8 % too stiff, and one of a single cell fifty times.
bool has_confined_layer(ModelBuilder& builder, const MeshedBody& body);

}  // namespace pliant::core
