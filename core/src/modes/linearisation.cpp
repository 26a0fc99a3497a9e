#include "modes/linearisation.hpp"

#include <utility>

#include "assembly/hessian.hpp"
#include "driver/driver.hpp"
#include "modes/stressed_element.hpp"

namespace pliant::core {
namespace {

/// Calls visit(element) for each row of the mesh's terms, with the forces that it has after a motion.
void for_each_stressed_element(const Step& step, const Vectors& motion, const auto& visit) {
  for_each_mesh_term(step.model, [&]<class Kind>(const Kind& term) {
    for (int row = 0; row < term.rows(step); ++row) {
      heed_interruption();
      StressedElement element(motion);
      for (int k = 0; k < Kind::width; ++k) element.add_node(term.node(step.model, row, k));
      const auto on_gradient = [&](int a, const Vec2& value) { element.add_gradient(a, value); };
      const auto on_block = [&](int a, int b, const Mat2& block) { element.add_response(a, b, block); };
      SinkOf<double, decltype(on_gradient), decltype(on_block)> sink{on_gradient, on_block};
      term.add(step, row, sink);
      visit(element);
    }
  });
}

}  // namespace

class Linearisation::Blocks {
 public:
  explicit Blocks(const Linearisation& owner)
      : model_(owner.model_),
        topology_(owner.topology_),
        pattern_(owner.state_.pattern),
        sum_{Array<Mat2>(model_.point_count()), Array<Mat2>(pattern_.links.size())} {}

  /// As a sink takes it: a block off the diagonal stands for its transpose too.
  void add(int a, int b, const Mat2& block) {
    const Support rows(model_, topology_, a);
    const Support columns(model_, topology_, b);
    for (int i = 0; i < rows.count; ++i) {
      for (int j = 0; j < columns.count; ++j)
        place(rows.points[i], columns.points[j], ((a == b ? 0.5 : 1) * rows.weights[i] * columns.weights[j]) * block);
    }
  }

  auto times(double factor) {
    return [this, factor](int a, int b, const Mat2& block) { add(a, b, factor * block); };
  }

  SymmetricMatrix finish() { return {pattern_, model_.points.role, std::move(sum_)}; }

 private:
  void place(int p, int q, const Mat2& part) {
    if (model_.points.role[p] != Role::free || model_.points.role[q] != Role::free) return;
    if (p == q) {
      sum_.diagonal[p] += part + transpose(part);
    } else {
      sum_.links[pattern_.find(min(p, q), max(p, q))] += p < q ? part : transpose(part);
    }
  }

  const Model& model_;
  const Topology& topology_;
  const Pattern& pattern_;
  BlockMatrix sum_;
};

Linearisation::Linearisation(const Engine& engine, const Vectors& positions)
    : ModelWithMatrix(engine.model()), present_(engine.state()) {
  state_.positions = positions;
  state_.commands = present_.commands;
  state_.commands.grabs[0] = {};
  state_.internal = present_.internal;
  // A contact that has slipped is left on the verge of slipping, but a small motion finds it stuck.
  for (const int place : model_.surface.slips) {
    for (int k = 0; k < 2 && place >= 0; ++k) state_.internal[place + k] *= 1 - 1e-6;
  }
  work_.goals = present_.channels;
  serve(context_, factor_, {Outcome::needs_pattern});
  begin_step(context_, {.is_still = true});

  Iterate& iterate = work_.iterates[0];
  serve_while_asked(context_, factor_,
                    [&] { return advance(context_, positions, infinity, iterate.positions, false).outcome; });
  now_ = evaluate(context_, iterate);
  assemble_stiffness();
  assemble_mass();
}

void Linearisation::assemble_stiffness() {
  const Vectors holds = whole_with_holds(Vectors(model_.point_count()));
  residual_ = holds;
  const Coupling coupling{holds, residual_};
  serve_while_asked(context_, factor_, [&] {
    const bool fits =
        assemble_hessian(context_.assembly(), step(), state_.pattern, 0, /*damping=*/-1, work_.matrix, &coupling);
    return fits ? Outcome{} : Outcome{Outcome::needs_pattern};
  });
  add(team_, residual_, residual_, 1, now_.at->gradient);

  const Step here = step();
  std::vector<RankOne> low_rank;
  for (int i = 0; i < model_.actuators.updates; ++i) {
    const LowRankPart part{here, i};
    Vectors direction(model_.point_count());
    part.with_measure([&](const auto& measure) { add_gradient(context_.assembly(), measure, here, direction); });
    const double pull = part.stiffness() * dot(team_, direction, holds);
    restrict_to_anchors(team_, model_, direction);
    constrain(direction);
    add(team_, residual_, residual_, pull, direction);
    low_rank.push_back({part.stiffness(), std::move(direction)});
  }
  constrain(residual_);
  stiffness_.emplace(state_.pattern, model_.points.role, work_.matrix, std::move(low_rank));
}

void Linearisation::assemble_mass() {
  Blocks blocks(*this);
  for (int node = 0; node < model_.node_count; ++node) blocks.add(node, node, scaling(model_.points.mass[node]));
  // In a scene that moves, the Hessian of an inertial term is its mass times the square of the rate.
  const Integrator own = std::exchange(model_.integrator, Integrator::euler);
  work_.integrator.rate = 1;
  const Step here = step();
  for_each_coupling_term(here, [&]<class Kind>(const Kind& term) {
    if constexpr (Kind::is_inertial) {
      for (int row = 0; row < term.rows(here); ++row) row_hessian(term, here, row, 0, blocks.times(1));
    }
  });
  work_.integrator.rate = 0;
  model_.integrator = own;
  mass_ = blocks.finish();
}

SymmetricMatrix Linearisation::stress_stiffness(const Vectors& motion) const {
  const Step here = step();
  Blocks blocks(*this);
  for_each_stressed_element(here, motion,
                            [&](StressedElement& element) { element.stress_stiffness(here.x, blocks.times(1)); });
  SinkOf<double, Ignore, decltype(blocks.times(1))> sink{{}, blocks.times(1)};
  const auto add_own = [&](const auto& owner, int rows) {
    if constexpr (requires { owner.stress_stiffness(here, 0, sink); }) {
      for (int row = 0; row < rows; ++row) owner.stress_stiffness(here, row, sink);
    }
  };
  for_each_mesh_term(model_, [&](const auto& term) { add_own(term, term.range.count); });
  for_each_coupling_term(here, [&](const auto& term) { add_own(term, term.rows(here)); });
  model_.actuators.for_each_table([&]<class Kind>(const ActuatorTable<Kind>& table) {
    for (int i = 0; i < table.actuators.size(); ++i) {
      if constexpr (HasPotential<Kind>) {
        // φ′ ∇²q
        const Measure<Kind> measure{{}, table.actuators[i]};
        const Potential<double> potential = here.inputs.potentials[table.first + i];
        const double force = potential.slope + potential.curvature * slope_along(team_, measure, here, motion);
        for (int row = 0; row < measure.rows(here); ++row) row_hessian(measure, here, row, 0, blocks.times(force));
      } else if constexpr (HasRows<Kind>) {
        add_own(table.actuators[i], table.actuators[i].rows());
      }
    }
  });
  return blocks.finish();
}

bool Linearisation::is_stressed(const Vectors& motion) const {
  double most = 0;
  for_each_stressed_element(step(), motion, [&](const StressedElement& element) {
    for (const StressedElement::Node& node : element.nodes) most = max(most, norm(node.gradient));
  });
  return most > 0x1p-50 * topology_.greatest_stiffness * largest(team_, positions());
}

Vectors Linearisation::velocities() const {
  Vectors own = present_.velocities;
  constrain(own);
  return own;
}

void Linearisation::constrain(Vectors& v) const {
  for (int point = 0; point < v.size(); ++point) {
    if (model_.points.role[point] != Role::free) v[point] = {};
  }
}

Vectors Linearisation::whole(Vectors motion) const {
  prolong(team_, model_, motion);
  return motion;
}

Vectors Linearisation::whole_with_holds(Vectors motion) const {
  Vectors way(motion.size());
  add(team_, way, present_.positions, -1, positions());
  Vectors unknown = way;
  constrain(unknown);
  add(team_, way, way, -1, unknown);
  add(team_, motion, motion, 1, way);
  return whole(std::move(motion));
}

}  // namespace pliant::core
