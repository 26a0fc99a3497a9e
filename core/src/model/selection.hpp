#pragma once

// The nodes and elements of a body that a scene refers to, in the body's own numbering.

#include <vector>

#include "model/meshed_body.hpp"

namespace pliant::core {

struct ModelBuilder;

/// Ascending and never empty; all of them if the selection is missing.
std::vector<int> select_nodes(ModelBuilder& builder, const MeshedBody& body, const Value& selection);
std::vector<int> select_elements(ModelBuilder& builder, const MeshedBody& body, const Value& selection);

/// These count nodes or elements towards the scene's limits.
void count_search(ModelBuilder& builder, double count, const Value& place);
void count_selected(ModelBuilder& builder, int count, const Value& place);

/// The node nearest to a point, which must be on the body or within one element of it.
int snap_to_node(const MeshedBody& body, const Vec2& point, const Value& place);
/// The same for the point that a value gives, counted as a search.
int read_node(ModelBuilder& builder, const MeshedBody& body, const Value& at);

/// Within this distance, two places on a body differ only by rounding.
double rounding_allowance(const MeshedBody& body);

}  // namespace pliant::core
