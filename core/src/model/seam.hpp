#pragma once

// The seam of a weld: the faces on which two bodies meet, or the rim of their overlap. It is bonded as in a mortar
// method with piecewise constant multipliers. Each tie closes the mean gap over the stretch of seam that is nearest to
// one node of the finer body. So there are no more ties than that body can meet, and none locks.

#include <vector>

#include "model/body_point.hpp"

namespace pliant::core {

/// The gaps that are to stay zero, within `radius` of `at`. There are none if the bodies meet in little more than a
/// point: if they do not touch along a face, and face each other along less than `least_length`.
std::vector<NodeSum> find_ties(const PointFinder& one, const PointFinder& other, const Vec2& at, double radius,
                               double least_length);

}  // namespace pliant::core
