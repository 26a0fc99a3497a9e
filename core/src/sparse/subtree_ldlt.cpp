#include "sparse/subtree_ldlt.hpp"

#include <atomic>
#include <thread>

#include "sparse/panel_ldlt.hpp"
#include "team/solo.hpp"

namespace pliant::core {
namespace {

/// How far a factorisation has got. It ends as a serial one would: with the status of the first column that fails.
class Progress {
 public:
  explicit Progress(int size) : is_done_(size), statuses_(size + 1, FactorStatus::positive), first_failure_(size) {}

  bool is_wanted(int column) {
    if (column % 32 == 0 && Interruptible::is_raised(scope_)) first_failure_ = -1;
    return column < first_failure_;
  }

  /// Until a column that `later` needs is done, or `later` is no longer wanted. Returns whether it is done.
  bool wait_for(int column, int later) const {
    for (int spins = 0; !is_done_[column].load(std::memory_order_acquire); ++spins) {
      if (later >= first_failure_) return false;
      if (spins > 10000) std::this_thread::yield();
    }
    return true;
  }

  void finish(int column, FactorStatus status) {
    if (status == FactorStatus::positive) return is_done_[column].store(true, std::memory_order_release);
    statuses_[column] = status;
    for (int first = first_failure_; column < first && !first_failure_.compare_exchange_weak(first, column);) continue;
  }

  FactorStatus status() const { return first_failure_ < 0 ? FactorStatus::interrupted : statuses_[first_failure_]; }

 private:
  std::vector<std::atomic<bool>> is_done_;
  std::vector<FactorStatus> statuses_;
  std::atomic<int> first_failure_;
  const Interruptible* scope_ = Interruptible::innermost();
};

}  // namespace

template <class T>
void SubtreeLdlt<T>::for_domains(const auto& visit) const {
  in_parallel(threads_, [&](int thread) {
    for (int d = thread; d < cut_.domain_count(); d += threads_) vectorised([&] { visit(cut_.domains[d], thread); });
  });
}

template <class T>
FactorStatus SubtreeLdlt<T>::factor(const BlockMatrix& matrix) const {
  Progress progress(structure_.size());
  std::vector work(threads_, Array<Quad<T>>(structure_.size()));
  for_domains([&](Span<int> panels, int thread) {
    PanelLdlt<T> ldlt(structure_, blocks_, scratch_, work[thread].data());
    for (const int p : panels) {
      const Panel& panel = structure_.panels[p];
      for (int j = panel.column; j < panel.column + panel.width && progress.is_wanted(j); ++j)
        progress.finish(j, ldlt.factor_column(matrix, j));
    }
  });

  // A column of the top needs the one before it only for its last update, so they overlap as in a pipeline.
  std::vector<int> columns;
  for (const int p : cut_.top) {
    for (int k = 0; k < structure_.panels[p].width; ++k) columns.push_back(structure_.panels[p].column + k);
  }
  std::atomic<size_t> next = 0;
  in_parallel(threads_, [&](int thread) {
    PanelLdlt<T> ldlt(structure_, blocks_, scratch_, work[thread].data());
    for (size_t i = next++; i < columns.size() && progress.is_wanted(columns[i]); i = next++) {
      const int j = columns[i];
      const auto is_ready = [&](const Panel& panel) { return progress.wait_for(panel.column + panel.width - 1, j); };
      progress.finish(j, vectorised([&] { return ldlt.factor_column(matrix, j, is_ready); }));
    }
  });
  return progress.status();
}

template <class T>
void SubtreeLdlt<T>::solve(Vectors& x) const {
  PanelLdlt<T> ldlt(structure_, blocks_, scratch_);
  const Array<Panel>& panels = structure_.panels;
  for (const int p : cut_.top) ldlt.load(panels[p], x);
  for_domains([&](Span<int> own, int /*thread*/) {
    for (const int p : own) ldlt.load(panels[p], x);
    for (const int p : own) ldlt.forward_but_last(panels[p], cut_.top_rows[p]);
  });
  vectorised([&] {
    for (const int p : cut_.border)
      cut_.top_rows[p] < 0 ? ldlt.forward_but_last(panels[p], 0) : ldlt.forward_last(panels[p], cut_.top_rows[p]);
    for (int i = cut_.top.size() - 1; i >= 0; --i) ldlt.backward(panels[cut_.top[i]], x);
  });
  for_domains([&](Span<int> own, int /*thread*/) {
    for (int i = own.size() - 1; i >= 0; --i) ldlt.backward(panels[own[i]], x);
  });
}

template class SubtreeLdlt<float>;
template class SubtreeLdlt<double>;

}  // namespace pliant::core
