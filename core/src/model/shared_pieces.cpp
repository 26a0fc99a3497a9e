// Rigid pieces that a hold shares with other holds or with pins, which may ask for a shape that they cannot have.

#include <algorithm>
#include <utility>

#include "model/builder.hpp"
#include "model/names.hpp"
#include "terms/rigid_holds.hpp"

namespace pliant::core {
namespace {

/// A hold's or a pin's part in fixing a piece.
struct Fixing {
  int actuator = 0;
  FixedPoint ends[2];  ///< far apart, so that they tell its motion; the same if it has one point

  [[nodiscard]] bool is_clamp() const { return ends[0].node != ends[1].node; }
};

/// Per piece, in the scene's order.
std::vector<std::vector<Fixing>> find_fixings(const ModelBuilder& builder) {
  const ModelOf<Real>& model = builder.model;
  std::vector<std::vector<Fixing>> fixings(model.pieces.size());
  const Pin<Real>* pin = all<Pin>(model.actuators).begin();
  for (int a = 0; a < count_of(builder.layout.actuators); ++a) {
    const Layout::Actuator& actuator = builder.layout.actuators[a];
    if (actuator.type == "pin") {
      const FixedPoint point{-1, plain(pin->anchor)};
      if (pin->rigid_node >= 0) fixings[model.points.piece[pin->rigid_node]].push_back({a, {point, point}});
      ++pin;
    }
    const int drive = builder.directory.actuators[a].drive;
    if (drive < 0 || builder.drives[drive].penalty >= 0) continue;
    for (const int node : builder.bodies[actuator.body].to_points(actuator.nodes)) {
      if (model.points.piece[node] < 0) continue;
      std::vector<Fixing>& own = fixings[model.points.piece[node]];
      const FixedPoint point{node, plain(model.points.rest[node])};
      if (own.empty() || own.back().actuator != a) own.push_back({a, {point, point}});
      auto& [first, furthest] = own.back().ends;
      if (squared_norm(point.rest - first.rest) > squared_norm(furthest.rest - first.rest)) furthest = point;
    }
  }
  return fixings;
}

/// With more support than it needs, a rigid piece has no way to share its load.
void warn_of_reactions(ModelBuilder& builder, const Words& names) {
  for (const Value& probe : builder.scene["probes"].entries()) {
    if (probe["type"].text() != "reaction" || index_of(probe["actuator"].text(), names) < 0) continue;
    builder.warn(probe, list_text(names, "and") +
                            " hold one rigid piece, so only the sum of their reactions means anything. Select all of "
                            "these nodes in one hold, or make the piece of a stiff material.");
  }
}

}  // namespace

void find_shared_pieces(ModelBuilder& builder) {
  std::vector<int> starts{0};
  std::vector<FixedPoint> points;
  std::vector<int> failures;
  for (const std::vector<Fixing>& fixings : find_fixings(builder)) {
    const auto is_hold = [](const Fixing& fixing) { return fixing.ends[0].node >= 0; };
    if (fixings.size() < 2 || std::none_of(fixings.begin(), fixings.end(), is_hold)) continue;
    Words names;
    bool is_clamped = false;
    for (const Fixing& fixing : fixings) {
      names.push_back(builder.layout.actuators[fixing.actuator].name);
      for (const FixedPoint& end : fixing.ends) points.push_back(end);
      is_clamped = is_clamped || fixing.is_clamp();
    }
    if (is_clamped) warn_of_reactions(builder, names);
    starts.push_back(count_of(points));
    failures.push_back(count_of(builder.directory.failures));
    const std::string& body = builder.bodies[builder.layout.actuators[fixings[0].actuator].body].name;
    builder.directory.failures.push_back(
        {list_text(names, "and") + " would deform a rigid piece of " + in_quotes(body),
         R"(it cannot follow them all. Give them one motion (a hold turns about its "about"), remove one, or make the )"
         "piece soft."});
    builder.last_fixings.push_back(fixings.back().actuator);
  }
  builder.model.shared_pieces = {{std::move(starts), std::move(points)}, std::move(failures)};
}

// A long run is only sampled, since each step checks for itself.
void check_shared_pieces(ModelBuilder& builder) {
  constexpr int most_samples = 100;
  const ModelOf<Real>& model = builder.model;
  const SharedPieces& shared = model.shared_pieces;
  if (shared.failures.empty() || model.signals.has_feedback) return;
  Vectors targets(model.point_count());
  std::vector<int> drive_of(model.point_count());
  for (int d = 0; d < model.drives.size(); ++d) {
    for (int i = model.drives[d].points.first; i < model.drives[d].points.end(); ++i) drive_of[model.driven[i]] = d;
  }
  const int steps = builder.layout.steps;
  const int samples = min(steps, most_samples);
  for (int sample = 1; sample <= samples; ++sample) {
    const double time = floor(static_cast<double>(steps) * sample / samples) * builder.layout.dt;
    const std::vector<double> channels = channels_at(model.signals, time);
    for (const FixedPoint& point : shared.points.items) {
      if (point.node < 0) continue;
      const DirichletConditionOf<Real>& drive = model.drives[drive_of[point.node]];
      targets[point.node] = rotation(channels[drive.angle]) * (point.rest - plain(drive.about)) + plain(drive.about) +
                            Vec2{channels[drive.translation], channels[drive.translation + 1]};
    }
    for (int i = 0; i < shared.failures.size(); ++i) {
      if (!is_strained(shared.points[i], targets)) continue;
      const auto& [what, cure] = builder.directory.failures[shared.failures[i]];
      builder.scene["actuators"][builder.last_fixings[i]].fail_at(
          shared.points[i].last[-1].rest, what + " by t = " + number_text(time) + " s: " + cure);
    }
  }
}

}  // namespace pliant::core
