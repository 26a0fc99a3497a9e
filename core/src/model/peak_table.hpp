#pragma once

// What a probe of the greatest stress or strain works from. It is made and read in probes/.

#include <cstddef>

#include "math/real.hpp"

namespace pliant::core {

/// A term of a weighted sum.
struct Weighted {
  std::ptrdiff_t index = 0;  ///< wide, as padding would keep a Pool from sharing the table
  double weight = 0;
};

/// A linear map from the tensors that elements have to samples, which are the tensors at chosen places.
struct Recovery {
  /// Each element has room for the tensor at its point, and for a quadrilateral's slopes by ξ and by η.
  static constexpr int parts = 3;

  Array<int> elements;
  Lists<Weighted> samples;  ///< over the parts of those elements

  PLIANT_SHARED int part_count() const { return parts * elements.size(); }
  PLIANT_SHARED int sample_count() const { return samples.starts.size() - 1; }
};

/// The discs that a probe averages over. Values are taken at the samples and then at the midpoints, and are linear on
/// the facets between them.
struct Discs {
  struct Facet {
    int values[3] = {};
  };

  Array<Edge> midpoints;  ///< between two samples
  Array<Edge> places;     ///< per value, the two nodes that it is midway between
  Array<Facet> facets;
  Array<int> centres;     ///< per disc, a node; no more than there are samples
  Lists<Weighted> means;  ///< per disc, over the values
};

/// A node at which the exact stress is infinite, unless the load happens to spare it.
struct Singularity {
  enum Cause { none, corner, region, clamp, held_point, point_load, attachment, tendon, seam };

  Cause cause = none;
  int node = 0;
  int element = 0;  ///< one that has the node
};

struct SingularZones {
  Array<Singularity> points;
  Array<int> of_sample;     ///< the point that it shares an element with, or -1
  Lists<int> surroundings;  ///< per point, the samples within two elements of it
};

struct PeakPlan {
  Recovery recovery;
  Discs discs;          ///< none without "average_over"
  SingularZones zones;  ///< none with it

  PLIANT_SHARED int value_count() const { return recovery.sample_count() + discs.midpoints.size(); }
  /// How many tensors, and how many numbers, are enough to read it.
  int room() const { return max(recovery.part_count() + recovery.sample_count(), 2 * value_count()); }
};

template <class T>
struct PeakTableOf : PeakPlan {
  T diameter = 0;

  PeakTableOf<double> plain() const { return {static_cast<const PeakPlan&>(*this), core::plain(diameter)}; }
};

using PeakTable = PeakTableOf<double>;

}  // namespace pliant::core
