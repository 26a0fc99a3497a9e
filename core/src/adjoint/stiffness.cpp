#include "adjoint/stiffness.hpp"

#include <utility>

#include "driver/driver.hpp"
#include "pliant/error.hpp"

namespace pliant::core {
namespace {

/// The uses in a step that even a fresh factor needs, and how many more a factorisation is reckoned to be worth.
constexpr int fair_uses = 2;
constexpr int debt_limit = 10;

}  // namespace

Stiffness::Stiffness(const Model& model) : ModelWithMatrix(model) {
  serve(context_, factor_, {Outcome::needs_pattern});
}

void Stiffness::move_to(const StepRecord& record, const Array<double>& goals) {
  const Waypoint& before = record.before;
  copy(team_, state_.positions, before.positions);
  copy(team_, state_.velocities, before.velocities);
  add(team_, state_.history.differences[0], before.positions, -1, record.earlier.positions);
  if (!state_.earlier_velocities.empty()) copy(team_, state_.earlier_velocities, record.earlier.velocities);
  state_.commands = record.commands;
  state_.internal = before.internal;
  work_.goals = goals;
  begin_step(context_, record.after.substep);

  Iterate& iterate = work_.iterates[0];
  clear(team_, work_.move);
  serve_while_asked(context_, factor_, [&] {
    return advance(context_, record.after.positions, infinity, iterate.positions, false).outcome;
  });
  now_ = prepare(context_, iterate);

  has_gradient_ = is_fresh_ = false;
  uses_ = 0;
  const bool serves = inverse_.suits(0) && state_.record.debt < debt_limit;
  if (serves || record.is_first()) return assemble();  // the start needs no solve
  refresh();
}

void Stiffness::refresh() {
  // A pattern is made for where a suspended step has got to.
  state_.suspension = {.active = true, .positions = now_.at->positions};
  const Outcome outcome =
      serve_while_asked(context_, factor_, [&] { return inverse_.refresh(now_, false, 0, nullptr); });
  if (!outcome.is_done()) throw SolveError("the forces are too large or too small to differentiate.");
  is_fresh_ = true;
  assemble();
}

void Stiffness::assemble() {
  assemble_mesh(context_.assembly(), step(), 0, /*inertias=*/0, work_.matrix, topology_.links.size());
}

const Vectors& Stiffness::unrestricted_gradient() {
  if (!std::exchange(has_gradient_, true)) sum_terms(context_, now_);
  return now_.at->gradient;
}

void Stiffness::multiply(const Vectors& v, Vectors& result) const {
  const BlockMatrix& matrix = work_.matrix;
  team_.for_each(v.size(), [&](int point) { result[point] = matrix.diagonal[point] * v[point]; });
  for (int link = 0; link < topology_.links.size(); ++link) {
    const auto [a, b] = topology_.links[link];
    const Mat2 block = matrix.links[link];
    const Vec2 at_a = block * v[b];
    const Vec2 at_b = transpose(block) * v[a];
    result[a] += at_a;
    result[b] += at_b;
  }
}

void Stiffness::precondition(Vectors& v) {
  if (++uses_ > fair_uses && !is_fresh_ && ++state_.record.debt >= 2 * debt_limit) refresh();
  // Adjoints may have any size, and the factor may be in floats.
  const double size = largest(team_, v);
  if (!is_finite(1 / size)) return;
  scale(team_, v, 1 / size, v);
  inverse_.apply(now_.at->positions, v);
  scale(team_, v, size, v);
}

bool Stiffness::confirms(const Vectors& step, double leeway) {
  if (is_fresh_ || inverse_.bounds_error(now_, step, leeway * largest(team_, step))) return true;
  refresh();
  return false;
}

}  // namespace pliant::core
