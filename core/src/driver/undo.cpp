#include "driver/undo.hpp"

#include <cstring>
#include <type_traits>
#include <utility>

#include "math/interruption.hpp"
#include "math/pool.hpp"

namespace pliant::core {
namespace {

// These two call visit(items, count) for each part. Whole structs are unpacked, so that no new member is forgotten.

void visit_changes_of_any_step(State& state, const auto& visit) {
  auto& [pairs, count, barrier_count, anchor, is_listed] = state.near;
  auto& [valid, debt, convexity_level, damping, inertia, regime, transient_stiffness, headings, low_rank_columns,
         low_rank_weights] = state.record;
  const auto visit_each = [&](auto&... values) { (visit(&values, 1), ...); };
  visit_each(state.counters, count, barrier_count, is_listed, valid, debt, convexity_level, damping, inertia, regime);
  visit(pairs.data(), count);
  visit(anchor.data(), anchor.size());
}

void visit_changes_of_factoring(const Context<Solo>& context, BlockFactor& factor, const auto& visit) {
  FactorRecord& record = context.state.record;
  const auto visit_each = [&](auto&... arrays) { (visit(arrays.data(), arrays.size()), ...); };
  visit_each(record.transient_stiffness, record.headings, record.low_rank_weights);
  for (int i = 0; i < record.low_rank_columns.size(); ++i) visit_each(record.low_rank_columns[i]);
  factor.with_blocks(context.work.factor, [&](auto& blocks, auto& /*scratch*/) {
    auto& [lower, inverse_pivots] = blocks;
    visit_each(lower, inverse_pivots);
  });
}

auto writer_to(std::vector<std::byte>& bytes) {
  return [&bytes]<class T>(const T* items, int count) {
    static_assert(std::is_trivially_copyable_v<T>);
    bytes.insert(bytes.end(), reinterpret_cast<const std::byte*>(items),
                 reinterpret_cast<const std::byte*>(items + count));
  };
}

auto reader_from(const std::byte*& next) {
  return [&next]<class T>(T* items, int count) {
    if (count > 0) std::memcpy(static_cast<void*>(items), next, count * sizeof(T));
    next += count * sizeof(T);
  };
}

}  // namespace

UndoableFactor::UndoableFactor(const Context<Solo>& context, BlockFactor& factor, UndoRoom& room)
    : context_(context),
      factor_(factor),
      room_(room),
      pair_room_(context.state.near.pairs.size()),
      must_keep_analysis_(Interruptible::innermost() != nullptr),
      must_keep_numbers_(must_keep_analysis_ && context.state.record.valid) {
  room.of_any_step.clear();
  room.of_factoring.clear();
  if (must_keep_analysis_) visit_changes_of_any_step(context.state, writer_to(room.of_any_step));
  if (!must_keep_numbers_) return;
  std::size_t bytes = 0;
  visit_changes_of_factoring(context, factor, [&]<class T>(T* /*items*/, int count) { bytes += count * sizeof(T); });
  room.of_factoring.reserve(bytes);
}

void UndoableFactor::keep_numbers() {
  if (!std::exchange(must_keep_numbers_, false)) return;
  visit_changes_of_factoring(context_, factor_, writer_to(room_.of_factoring));
}

void UndoableFactor::keep_analysis() {
  if (!std::exchange(must_keep_analysis_, false)) return;
  keep_numbers();
  analysis_ = Analysis{Pool::share_again(context_.state.pattern), Pool::share_again(factor_)};
}

void UndoableFactor::analyse(const PointTable& points, const Pattern& pattern, const Vectors& positions) {
  keep_analysis();
  factor_.analyse(points, pattern, positions);
}

void UndoableFactor::widen() {
  keep_analysis();
  factor_.widen();
}

void UndoableFactor::undo_step() {
  State& state = context_.state;
  if (analysis_) {
    state.pattern = std::move(analysis_->pattern);
    factor_ = std::move(analysis_->factor);
  }
  // The room matters too: a step that has to ask for more takes another path.
  if (state.near.pairs.size() != pair_room_) state.near.pairs = Array<Pair>(pair_room_);
  const std::byte* next = room_.of_any_step.data();
  visit_changes_of_any_step(state, reader_from(next));
  next = room_.of_factoring.data();
  if (!room_.of_factoring.empty()) visit_changes_of_factoring(context_, factor_, reader_from(next));
}

}  // namespace pliant::core
