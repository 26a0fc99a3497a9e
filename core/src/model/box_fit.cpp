// check_box_fit of selection.hpp.

#include <algorithm>

#include "mesh/describe.hpp"
#include "model/selection.hpp"

namespace pliant::core {
namespace {

/// Across two pixels or more, a box picks within this factor of what it holds, wherever its edges fall.
constexpr double worst_ratio = 1.5 + 1e-4;
/// A line through its centroid leaves at least 4/9 of a triangle on each side. Less of a pick is in its box only if
/// the box is thinner than the triangles, which it then picks here and there.
constexpr double least_overlap = 0.44;

/// The share of a triangle's area that is below a level, from its corners' levels in ascending order.
double share_below(double level, const std::array<double, 3>& corners) {
  const auto [a, b, c] = corners;
  if (level <= a) return 0;
  if (level >= c) return 1;
  return level < b ? square(level - a) / ((b - a) * (c - a)) : 1 - square(c - level) / ((c - a) * (c - b));
}

/// How a box fits along one axis, among the elements that it would pick if it had no end along that axis.
struct BoxFit {
  double held = 0;     ///< the area that is in the box
  double picked = 0;   ///< that of the elements that it picks
  double overlap = 0;  ///< that which is both
  double width = 0;    ///< of the box, as far as it has material in it
  double element = 0;  ///< the widest that it cuts

  [[nodiscard]] bool is_good() const {
    return picked <= worst_ratio * held && held <= worst_ratio * picked && overlap >= least_overlap * picked;
  }
};

BoxFit fit_along(int axis, const MeshedBody& body, const std::array<Vec2, 2>& box, const std::vector<int>& chosen) {
  const std::vector<Vec2>& nodes = body.mesh.nodes;
  const double allowance = rounding_allowance(body);
  const double low = on_axis(box[0], axis);
  const double high = on_axis(box[1], axis);
  BoxFit fit;
  double first = infinity;
  double last = -infinity;
  for (int t = 0; t < body.mesh.triangle_count() / body.parts(); ++t) {
    const Vec2 centre = body.centre_of(t);
    if (max(on_axis(box[0] - centre, 1 - axis), on_axis(centre - box[1], 1 - axis)) > allowance) continue;
    const Triangle corners = body.corners_of(t);
    const double a = on_axis(nodes[corners[0]], axis);
    const double b = on_axis(nodes[corners[1]], axis);
    const double c = on_axis(nodes[corners[2]], axis);
    const std::array levels{min(min(a, b), c), clamp(c, min(a, b), max(a, b)), max(max(a, b), c)};
    if (levels[2] < low + allowance || levels[0] > high - allowance) continue;
    const double area = triangle_area(nodes, corners);
    const double inside = area * (share_below(high, levels) - share_below(low, levels));
    fit.held += inside;
    if (inside < area) fit.element = max(fit.element, levels[2] - levels[0]);
    first = min(first, levels[0]);
    last = max(last, levels[2]);
    if (!std::binary_search(chosen.begin(), chosen.end(), t)) continue;
    fit.picked += area;
    fit.overlap += inside;
  }
  fit.width = min(high, last) - max(low, first);
  return fit;
}

/// A box that is drawn tightly round the centres of its elements names them, and stands for no region.
bool is_round_centres(const MeshedBody& body, const std::array<Vec2, 2>& box, const std::vector<int>& chosen) {
  Bounds centres;
  for (const int t : chosen) centres.add(body.centre_of(t));
  return norm(centres.low - box[0]) + norm(centres.high - box[1]) < 0.02 * body.edge_lengths.median;
}

const char* cure_for(const MeshedBody& body) {
  if (body.is_drawn()) {
    return R"(Raise "refine" until its edges are on those of pixels, or give the body as a "shape", whose mesh follows )"
           R"(a region. To take whole pixels, put its edges on theirs, or select by "paint" or "indices".)";
  }
  if (body.entry["shape"]) return R"(Lower the shape's "element_size", or widen the box.)";
  return R"(Give the mesh sides along its edges, or give the body as a "shape", whose mesh follows a region. To take )"
         R"(whole triangles, select by "group" or "indices".)";
}

}  // namespace

void check_box_fit(const MeshedBody& body, const Value& box, const std::vector<int>& chosen) {
  const std::array<Vec2, 2> corners = box.box();
  if (is_round_centres(body, corners, chosen)) return;
  for (const int axis : {1, 0}) {
    const BoxFit fit = fit_along(axis, body, corners, chosen);
    if (fit.is_good()) continue;
    std::string outcome = "nothing";
    if (fit.picked > 0) {
      const bool is_scattered = fit.picked <= worst_ratio * fit.held && fit.held <= worst_ratio * fit.picked;
      outcome = is_scattered ? "scattered elements, which lie mostly outside it"
                             : count_text(floor(100 * fit.picked / max(fit.held, 1e-6 * fit.picked) + 0.5)) +
                                   " % of the material that is in it";
    }
    box.fail_at(chosen.empty() ? 0.5 * (corners[0] + corners[1]) : body.centre_of(chosen[0]),
                "selects " + outcome + ": it covers " + describe_length(fit.width) + " of " + in_quotes(body.name) +
                    (axis == 0 ? " in x" : " in y") + ", but takes whole elements, which there measure " +
                    describe_length(fit.element) + ". " + cure_for(body));
  }
}

}  // namespace pliant::core
