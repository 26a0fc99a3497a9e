#include "probes/discs.hpp"

#include "math/interruption.hpp"

namespace pliant::core {
namespace {

// In radii. The odd ones are so that no usual mesh sits right on a limit, where a mean would have no derivative.
constexpr double rim_start = 0.75;
constexpr double rim_end = 1.25;
constexpr double largest_piece = 0.271;  ///< from its centroid to a corner
/// Between centres. A mean mostly peaks on a border, and has a level top if it does not.
constexpr double border_spacing = 0.173;
constexpr double inner_spacing = 0.547;

/// A corner of a piece of a facet: its place in radii from the disc's centre, and its barycentric coordinates u and v.
struct PieceCorner {
  RealVec2 at;
  Vec2 hats;
};

/// Adds ∫ weight · hat over a piece, for the hat functions of its facet.
void integrate_piece(const PieceCorner& a, const PieceCorner& b, const PieceCorner& c, Real (&sums)[3]) {
  const Vec2 centroid = (plain(a.at) + plain(b.at) + plain(c.at)) / 3.0;
  const auto from_centroid = [&](const PieceCorner& corner) { return squared_norm(plain(corner.at) - centroid); };
  const double size = sqrt(max(from_centroid(a), max(from_centroid(b), from_centroid(c))));
  const double distance = norm(centroid);
  if (distance - size >= rim_end) return;
  if (size > largest_piece && distance + size > rim_start) {
    const auto middle = [](const PieceCorner& p, const PieceCorner& q) {
      return PieceCorner{Real(0.5) * (p.at + q.at), 0.5 * (p.hats + q.hats)};
    };
    const PieceCorner corners[] = {a, middle(a, b), b, middle(b, c), c, middle(c, a)};
    for (int k = 0; k < 6; k += 2) integrate_piece(corners[k], corners[k + 1], corners[(k + 5) % 6], sums);
    return integrate_piece(corners[1], corners[3], corners[5], sums);
  }
  if (distance >= rim_end) return;
  Real weight = abs(cross(b.at - a.at, c.at - a.at));
  if (distance > rim_start) {
    const Real t = (rim_end - norm(a.at + b.at + c.at) / 3) / (rim_end - rim_start);
    weight *= t * t * (3 - 2 * t);
  }
  const Vec2 hats = (a.hats + b.hats + c.hats) / 3.0;
  sums[0] += (1 - hats.x - hats.y) * weight;
  sums[1] += hats.x * weight;
  sums[2] += hats.y * weight;
}

/// Adds to the weights of a facet's values, and returns the sum. place(node) is in radii from the disc's centre.
Real weigh_facet(const Discs::Facet& facet, const Edge* places, const auto& place, std::vector<Real>& weights) {
  const auto corner = [&](int k) {
    const auto [a, b] = places[facet.values[k]];
    return PieceCorner{Real(0.5) * (place(a) + place(b)), {k == 1 ? 1.0 : 0.0, k == 2 ? 1.0 : 0.0}};
  };
  Real sums[3];
  integrate_piece(corner(0), corner(1), corner(2), sums);
  for (int k = 0; k < 3; ++k) weights[facet.values[k]] += sums[k];
  return sums[0] + sums[1] + sums[2];
}

class DiscLayer {
 public:
  DiscLayer(const Sites& sites, const std::vector<bool>& is_chosen, const VectorsOf<Real>& rest, double diameter)
      : sites_(sites),
        is_chosen_(is_chosen),
        rest_(rest),
        radius_(diameter / 2),
        to_centre_(sites.all.size(), infinity),
        visited_by_(sites.patches.size(), -1) {}

  /// A quadrilateral has values at its centre and the middles of its sides too, as its stress may pass through zero.
  void lay_facets(RecoveryBuilder& recovery) {
    const auto note = [&](int value, int a, int b) {
      if (value == count_of(places_)) places_.push_back({a, b});
    };
    for (int p = 0; p < count_of(sites_.patches); ++p) {
      const Patch& patch = sites_.patches[p];
      if (!is_chosen_[p]) continue;
      for (int k = 0; k < patch.corners; ++k) note(recovery.at_site(patch.sites[k]), patch.nodes[k], patch.nodes[k]);
      if (patch.corners == 4) note(recovery.at_point(p), patch.nodes[0], patch.nodes[2]);
    }
    last_midpoint_.assign(places_.size(), -1);
    for (int p = 0; p < count_of(sites_.patches); ++p) {
      const Patch& patch = sites_.patches[p];
      const auto corner = [&](int k) { return recovery.at_site(patch.sites[k % patch.corners]); };
      if (is_chosen_[p] && patch.corners == 3) facets_.push_back({{corner(0), corner(1), corner(2)}});
      for (int k = 0; is_chosen_[p] && patch.corners == 4 && k < 4; ++k) {
        const int middle = midpoint(corner(k), corner(k + 1));
        facets_.push_back({{recovery.at_point(p), corner(k), middle}});
        facets_.push_back({{recovery.at_point(p), middle, corner(k + 1)}});
      }
      first_facet_.push_back(count_of(facets_));
    }
    weights_.resize(places_.size());
  }

  /// Centres keep their distance, so the work grows no faster than the mesh. The likeliest places are served first.
  void lay_centres(const std::vector<Singularity::Cause>& causes) {
    enum Rank { singular, border, inner };
    for (const Rank turn : {singular, border, inner}) {
      for (int s = 0; s < count_of(sites_.all); ++s) {
        Rank rank = sites_.all[s].borders > 0 ? border : inner;
        int chosen = -1;
        for (const int p : sites_.around[s]) {
          if (is_chosen_[p]) chosen = p;
          if (!is_chosen_[p]) rank = border;
        }
        if (causes[sites_.all[s].node - sites_.nodes.first] != Singularity::none) rank = singular;
        if (chosen >= 0 && rank == turn && to_centre_[s] > (rank == inner ? inner_spacing : border_spacing))
          lay_disc(sites_.all[s].node, chosen);
      }
    }
  }

  Discs finish() const { return {midpoints_, places_, facets_, centres_, {starts_, means_}}; }

 private:
  /// Its number among the values.
  int midpoint(int a, int b) {
    int& last = last_midpoint_[min(a, b)];
    int found = last;
    while (found >= 0 && midpoints_[found].b != max(a, b)) found = earlier_midpoint_[found];
    if (found < 0) {
      earlier_midpoint_.push_back(last);
      found = last = count_of(midpoints_);
      midpoints_.push_back({min(a, b), max(a, b)});
      places_.push_back({places_[a].a, places_[b].a});
    }
    return count_of(last_midpoint_) + found;
  }

  /// It spreads through the material, so it crosses no gap, and stops where the modulus is quite another.
  void lay_disc(int centre, int start) {
    heed_interruption();
    const int disc = count_of(centres_);
    const auto place = [&](int node) { return constant<Real>((plain(rest_[node]) - plain(rest_[centre])) / radius_); };
    std::vector<int> reached{start};
    visited_by_[start] = disc;
    double total = 0;
    for (int i = 0; i < count_of(reached); ++i) {
      const Patch& patch = sites_.patches[reached[i]];
      double own = 0;
      for (int f = first_facet_[reached[i]]; f < first_facet_[reached[i] + 1]; ++f)
        own += plain(weigh_facet(facets_[f], places_.data(), place, weights_));
      total += own;
      for (int k = 0; k < patch.corners && own > 0; ++k) {
        double& to_centre = to_centre_[patch.sites[k]];
        to_centre = min(to_centre, norm(plain(place(patch.nodes[k]))));
        for (int s = sites_.first_at(patch.nodes[k]); s >= 0; s = sites_.all[s].sibling) {
          for (const int p : sites_.around[s]) {
            if (visited_by_[p] == disc || !is_chosen_[p] || !belongs_with(p, start)) continue;
            visited_by_[p] = disc;
            reached.push_back(p);
          }
        }
      }
    }
    for (const int p : reached) {
      for (int f = first_facet_[p]; f < first_facet_[p + 1]; ++f) {
        for (const int value : facets_[f].values) {
          const double weight = plain(std::exchange(weights_[value], 0));
          if (weight > 0) means_.push_back({value, weight / total});
        }
      }
    }
    centres_.push_back(centre);
    starts_.push_back(count_of(means_));
  }

  bool belongs_with(int patch, int start) const {
    const Patch& own = sites_.patches[patch];
    return own.is_like(sites_.patches[start], 3.3) && own.drive == sites_.patches[start].drive;
  }

  const Sites& sites_;
  const std::vector<bool>& is_chosen_;
  const VectorsOf<Real>& rest_;
  double radius_;
  std::vector<double> to_centre_;  ///< per site, in radii
  std::vector<int> visited_by_;
  std::vector<Real> weights_;
  std::vector<int> last_midpoint_, earlier_midpoint_;  ///< a linked list for each sample

  std::vector<Edge> midpoints_, places_;
  std::vector<Discs::Facet> facets_;
  std::vector<int> first_facet_{0};  ///< per patch
  std::vector<int> centres_;
  std::vector<int> starts_{0};
  std::vector<Weighted> means_;
};

}  // namespace

Discs lay_discs(const Sites& sites, const std::vector<bool>& is_chosen, const std::vector<Singularity::Cause>& causes,
                const VectorsOf<Real>& rest, double diameter, RecoveryBuilder& recovery) {
  DiscLayer layer(sites, is_chosen, rest, diameter);
  layer.lay_facets(recovery);
  layer.lay_centres(causes);
  return layer.finish();
}

std::vector<Real> taped_weights(const Discs& discs, int disc, const VectorsOf<Real>& rest, Real diameter) {
  std::vector<bool> is_in(discs.places.size());
  for (const Weighted& term : discs.means[disc]) is_in[term.index] = true;
  const Real radius = diameter / 2;
  const auto place = [&](int node) { return (rest[node] - rest[discs.centres[disc]]) / radius; };
  std::vector<Real> weights(discs.places.size());
  Real total;
  for (const Discs::Facet& facet : discs.facets) {
    const auto [a, b, c] = facet.values;
    if (is_in[a] && is_in[b] && is_in[c]) total += weigh_facet(facet, discs.places.data(), place, weights);
  }
  std::vector<Real> shares;
  for (const Weighted& term : discs.means[disc]) shares.push_back(weights[term.index] / total);
  return shares;
}

}  // namespace pliant::core
