#include "probes/singularities.hpp"

#include <algorithm>
#include <utility>

#include "model/builder.hpp"

namespace pliant::core {
namespace {

using Cause = Singularity::Cause;

/// A gentler corner is singular too, but so weakly that no mesh shows it. Radians.
constexpr double least_kink = 0.33;
/// A polygon that turns by less than this at each of its corners may stand for a curve.
constexpr double coarsest_curve = 0.87;

/// The outlines of a body's regions.
class Outlines {
 public:
  Outlines(const ModelBuilder& builder, const MeshedBody& body, const Sites& sites)
      : body_(body), sites_(sites.all), drives_(builder.model.points.drive), next_free_(body.mesh.node_count(), -1) {
    for (const auto& [a, b] : body.boundary.edges) next_free_[a] = b;
    // A hold that may let go is a clamp too. A roller is a plane of symmetry, and has no edge.
    for (const Guided& own : builder.model.guided) {
      const PenaltyHoldOf<Real>& hold = builder.model.penalty_holds[own.hold];
      if (!hold.is_roller() && drives_[own.node] < 0) drives_[own.node] = hold.drive;
    }
  }

  Cause cause_at(int s) const {
    const Site& site = sites_[s];
    const bool is_held = drives_[site.node] >= 0;
    if (site.borders == 0) return is_held ? Cause::held_point : Cause::none;
    if (site.borders > 1 || site.before < 0) return Cause::corner;
    const Side in = side(site.before, s);
    const Side out = side(s, site.after);
    if (is_held && in != Side::held && out != Side::held) return Cause::held_point;
    if (in == out && !is_reentrant(s)) return Cause::none;
    return is_held ? Cause::clamp : in == Side::free && out == Side::free ? Cause::corner : Cause::region;
  }

 private:
  enum class Side { free, held, bonded };

  int own_node(int site) const { return sites_[site].node - body_.first_node; }
  Vec2 place(int site) const { return body_.mesh.nodes[own_node(site)]; }
  bool is_midside(int site) const { return own_node(site) >= body_.corner_count(); }

  Side side(int from, int to) const {
    const int drive = drives_[sites_[from].node];
    if (drive >= 0 && drive == drives_[sites_[to].node]) return Side::held;
    return next_free_[own_node(from)] == own_node(to) ? Side::free : Side::bonded;
  }

  /// The far end of the element's side that leaves a site in one direction.
  int next_corner(int site, int Site::*way) const {
    const int next = sites_[site].*way;
    return is_midside(next) && sites_[next].*way >= 0 ? sites_[next].*way : next;
  }
  /// That side's tangent. It may be a parabola.
  Vec2 tangent(int site, int Site::*way) const {
    return 4 * (place(sites_[site].*way) - place(site)) - (place(next_corner(site, way)) - place(site));
  }
  /// Positive where the region is re-entrant.
  double kink(int site) const {
    if (is_midside(site) || sites_[site].before < 0 || sites_[site].after < 0) return 0;
    return angle_between(tangent(site, &Site::after), -tangent(site, &Site::before));
  }

  bool is_reentrant(int site) const {
    const double own = kink(site);
    const double beside = max(kink(next_corner(site, &Site::before)), kink(next_corner(site, &Site::after)));
    return own > coarsest_curve || (own > least_kink && own > 2.1 * beside);
  }

  const MeshedBody& body_;
  const std::vector<Site>& sites_;
  Array<int> drives_;
  std::vector<int> next_free_;
};

/// A force on a node is a traction if it is on a neighbour too.
void mark_point_loads(const std::vector<int>& loaded, const Sites& sites, std::vector<Cause>& causes) {
  for (const int node : loaded) {
    bool is_alone = true;
    for (int s = sites.first_at(sites.nodes.first + node); s >= 0; s = sites.all[s].sibling) {
      for (const int p : sites.around[s]) {
        for (int k = 0; k < sites.patches[p].corners; ++k) {
          const int other = sites.patches[p].nodes[k] - sites.nodes.first;
          if (other != node && contains_sorted(loaded.data(), count_of(loaded), other)) is_alone = false;
        }
      }
    }
    if (is_alone) causes[node] = Cause::point_load;
  }
}

void mark_point(const Layout::BodyPoint& point, Cause cause, std::vector<Cause>& causes) {
  const auto heaviest = std::max_element(point.weights.begin(), point.weights.end());
  if (!point.nodes.empty()) causes[point.nodes[heaviest - point.weights.begin()]] = cause;
}

/// It pulls at its ends, and where it turns.
void mark_tendon(const std::vector<Layout::BodyPoint>& eyelets, const Mesh& mesh, std::vector<Cause>& causes) {
  const auto place = [&](int i) {
    Vec2 sum;
    for (int k = 0; k < count_of(eyelets[i].nodes); ++k) sum += eyelets[i].weights[k] * mesh.nodes[eyelets[i].nodes[k]];
    return sum;
  };
  for (int i = 0; i < count_of(eyelets); ++i) {
    if (i == 0 || i + 1 == count_of(eyelets)) {
      mark_point(eyelets[i], Cause::tendon, causes);
    } else if (abs(angle_between(place(i) - place(i - 1), place(i + 1) - place(i))) > least_kink) {
      mark_point(eyelets[i], Cause::point_load, causes);
    }
  }
}

/// Its ends, where the outline leaves the nodes that are tied.
void mark_seam(const Joint<Real>& weld, const MeshedBody& body, const Sites& sites, std::vector<Cause>& causes) {
  std::vector<bool> is_tied(causes.size());
  for (const auto& [node, weight] : weld.ties.sums.items) {
    if (sites.nodes.contains(node) && abs(weight) > 1e-9) is_tied[node - sites.nodes.first] = true;
  }
  for (const auto& [a, b] : body.boundary.edges) {
    if (is_tied[a] != is_tied[b]) causes[is_tied[a] ? a : b] = Cause::seam;
  }
}

void mark_actuators(const ModelBuilder& builder, int body, const Sites& sites, std::vector<Cause>& causes) {
  const Joint<Real>* next_joint = all<Joint>(builder.model.actuators).begin();
  for (const Layout::Actuator& actuator : builder.layout.actuators) {
    const Joint<Real>* joint = actuator.type == "joint" ? next_joint++ : nullptr;
    if (actuator.body != body && actuator.to_body != body) continue;
    if (joint != nullptr && joint->parts.empty()) {
      mark_seam(*joint, builder.bodies[body], sites, causes);
    } else if (actuator.type == "force") {
      mark_point_loads(actuator.nodes, sites, causes);
    } else if (actuator.type == "tendon") {
      mark_tendon(actuator.points, builder.bodies[body].mesh, causes);
    } else {
      if (actuator.body == body && !actuator.points.empty()) mark_point(actuator.points[0], Cause::attachment, causes);
      if (actuator.to_body == body) mark_point(actuator.to_point, Cause::attachment, causes);
    }
  }
}

/// Visits the patches of the elements at a site, with all four quarters of a six-node triangle that are in its region.
void for_elements_at(const Sites& sites, int site, const auto& visit) {
  for (const int p : sites.around[site]) {
    const SixNodeTriangle* whole = sites.whole_of(sites.patches[p]);
    for (int k = 0; k < (whole ? 4 : 1); ++k) {
      const int part = whole && whole->elements[k] >= 0 ? sites.patch_of(whole->elements[k]) : p;
      if (sites.patches[part].is_same_region(sites.patches[p])) visit(part);
    }
  }
}

}  // namespace

std::vector<Cause> find_singularities(const ModelBuilder& builder, int body, const Sites& sites) {
  std::vector<Cause> causes(sites.nodes.count);
  mark_actuators(builder, body, sites, causes);
  const Outlines outlines(builder, builder.bodies[body], sites);
  for (int s = 0; s < count_of(sites.all); ++s) {
    if (sites.patches[sites.all[s].patch].drive >= 0) continue;  // it is part of the clamp
    Cause& cause = causes[sites.all[s].node - sites.nodes.first];
    if (cause == Cause::none) cause = outlines.cause_at(s);
  }
  return causes;
}

SingularZones find_zones(const Sites& sites, const std::vector<Cause>& causes, const Lists<int>& samples,
                         int sample_count) {
  std::vector<Singularity> points;
  Array<int> of_sample(sample_count, -1);
  std::vector<int> starts{0};
  std::vector<int> surroundings;
  std::vector<int> listed_for(sample_count, -1);
  for (int s = 0; s < count_of(sites.all); ++s) {
    const Site& site = sites.all[s];
    const Cause cause = causes[site.node - sites.nodes.first];
    bool is_looked_at = false;
    for (const int p : sites.around[s]) is_looked_at = is_looked_at || samples[p].size() > 0;
    if (cause == Cause::none || !is_looked_at) continue;

    const int point = count_of(points);
    points.push_back({cause, site.node, sites.patches[site.patch].element});
    for_elements_at(sites, s, [&](int p) {
      for (const int sample : samples[p]) of_sample[sample] = point;
      for (int k = 0; k < sites.patches[p].corners; ++k) {
        // A few are enough, where very many triangles share a node.
        const Span<int> fan = sites.around[sites.patches[p].sites[k]];
        for (int i = 0; i < min(fan.size(), 8); ++i) {
          for (const int sample : samples[fan[i]]) {
            if (std::exchange(listed_for[sample], point) != point) surroundings.push_back(sample);
          }
        }
      }
    });
    starts.push_back(count_of(surroundings));
  }
  return {points, of_sample, {starts, surroundings}};
}

const char* describe(Cause cause) {
  constexpr const char* names[] = {"",
                                   "a re-entrant corner",
                                   "a corner of a stiffer, rigid or active region",
                                   "the end of a clamp",
                                   "a held point",
                                   "a point load",
                                   "the point of a pin, spring or joint",
                                   "a tendon's end",
                                   "the end of a weld"};
  return names[cause];
}

}  // namespace pliant::core
