#pragma once

// A body's `pixels` or `mesh`, and its `pose`.

#include "model/builder.hpp"

namespace pliant::core {

inline constexpr std::uint32_t no_paint = '.';

/// How many elements a body will have, found without making them.
double count_elements(const Value& body);

int read_order(const Value& body);

/// Fills in the body's mesh, boundary, edge lengths, drawing and element size.
void read_body_mesh(MeshedBody& body);

}  // namespace pliant::core
