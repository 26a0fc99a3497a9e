#include "modes/matrix.hpp"

#include <utility>

#include "math/interruption.hpp"
#include "team/solo.hpp"

namespace pliant::core {
namespace {

/// Of a sum, beside its largest term.
constexpr double rounding_share = 1e-13;

double size_of(const Mat2& block) { return sqrt(squared_norm(block)); }

}  // namespace

SymmetricMatrix::SymmetricMatrix(const Pattern& pattern, const Array<Role>& roles, BlockMatrix blocks,
                                 std::vector<RankOne> low_rank)
    : pattern_(&pattern), row_sums_(blocks.diagonal), links_(pattern.links.size()), low_rank_(std::move(low_rank)) {
  for (int link = 0; link < links_.size(); ++link) {
    const auto [a, b] = pattern.links[link];
    if (roles[a] != Role::free || roles[b] != Role::free) continue;
    links_[link] = blocks.links[link];
    row_sums_[a] += links_[link];
    row_sums_[b] += transpose(links_[link]);
  }
  for (int point = 0; point < roles.size(); ++point) {
    const double noise = roles[point] == Role::free ? rounding_share * size_of(blocks.diagonal[point]) : infinity;
    Mat2& sum = row_sums_[point];
    for (double* entry : {&sum.xx, &sum.xy, &sum.yx, &sum.yy}) *entry = abs(*entry) <= noise ? 0 : *entry;
  }
}

Vectors SymmetricMatrix::operator*(const Vectors& v) const {
  Vectors result(v.size());
  for (int point = 0; point < v.size(); ++point) result[point] = row_sums_[point] * v[point];
  for (int link = 0; link < links_.size(); ++link) {
    const auto [a, b] = pattern_->links[link];
    const Vec2 difference = v[b] - v[a];
    result[a] += links_[link] * difference;
    result[b] -= transpose(links_[link]) * difference;
  }
  for (const RankOne& part : low_rank_)
    add(Solo{}, result, result, part.weight * dot(Solo{}, part.direction, v), part.direction);
  return result;
}

double SymmetricMatrix::form(const Vectors& v) const { return dot(Solo{}, v, *this * v); }

double SymmetricMatrix::rounding(const Vectors& v) const {
  double sum = 0;
  for (int point = 0; point < v.size(); ++point)
    sum += abs(row_sums_[point].xx) * square(v[point].x) + abs(row_sums_[point].yy) * square(v[point].y);
  for (int link = 0; link < links_.size(); ++link)
    sum += size_of(links_[link]) * squared_norm(v[pattern_->links[link].b] - v[pattern_->links[link].a]);
  return 0.1 * rounding_share * sum;
}

SymmetricMatrix SymmetricMatrix::times(double factor) const {
  SymmetricMatrix product = *this;
  for (Array<Mat2>* blocks : {&product.row_sums_, &product.links_})
    *blocks = mapped(*blocks, [=](const Mat2& block) { return factor * block; });
  for (RankOne& part : product.low_rank_) part.weight *= factor;
  return product;
}

SymmetricMatrix SymmetricMatrix::plus(double factor, const SymmetricMatrix& other) const {
  SymmetricMatrix sum = *this;
  for (int point = 0; point < row_sums_.size(); ++point) sum.row_sums_[point] += factor * other.row_sums_[point];
  for (int link = 0; link < links_.size(); ++link) sum.links_[link] += factor * other.links_[link];
  return sum;
}

BlockMatrix SymmetricMatrix::sparse_part() const {
  BlockMatrix blocks{row_sums_, links_};
  for (int link = 0; link < links_.size(); ++link) {
    blocks.diagonal[pattern_->links[link].a] -= links_[link];
    blocks.diagonal[pattern_->links[link].b] -= transpose(links_[link]);
  }
  return blocks;
}

std::optional<MatrixInverse> MatrixInverse::of(const SymmetricMatrix& matrix, const SymbolicFactor& structure) {
  const BlockMatrix blocks = matrix.sparse_part();
  MatrixInverse result(blocks.diagonal.size());
  result.factor_.widen();
  result.factor_.adopt(structure);
  const FactorStatus status = result.factor_.factor(Solo{}, blocks, result.scratch_);
  if (status == FactorStatus::interrupted) throw Interrupted();
  if (status != FactorStatus::positive) return {};
  for (const RankOne& part : matrix.low_rank()) {
    heed_interruption();
    if (part.weight <= 0) continue;
    Vectors column = part.direction;
    result.apply(column);
    // However stiff the part is, the update must leave more than the factor's rounding.
    const double compliance = max(dot(Solo{}, part.direction, column), 0.0);
    result.updates_.push_back({1 / (1 / part.weight + (1 + 1e-12) * compliance), std::move(column)});
  }
  return result;
}

void MatrixInverse::apply(Vectors& v) {
  const Vectors forces = v;
  factor_.solve(Solo{}, v, scratch_);
  for (const RankOne& update : updates_)
    add(Solo{}, v, v, -update.weight * dot(Solo{}, update.direction, forces), update.direction);
}

}  // namespace pliant::core
