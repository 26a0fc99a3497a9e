#include "model/node_sums.hpp"

#include <algorithm>

namespace pliant::core {

void add_to(NodeSum& sum, Real factor, const NodeSum& other) {
  for (const Share<Real>& share : other) {
    const auto same = std::find_if(sum.begin(), sum.end(), [&](const auto& own) { return own.node == share.node; });
    (same == sum.end() ? sum.emplace_back(Share<Real>{share.node}) : *same).weight += factor * share.weight;
  }
}

NodeSum difference(NodeSum head, const NodeSum& tail) {
  add_to(head, -1, tail);
  return head;
}

NodeSums<Real> to_table(const std::vector<NodeSum>& sums) {
  std::vector<int> starts{0};
  NodeSum shares;
  for (const NodeSum& sum : sums) starts.push_back(append(shares, sum).end());
  return {{std::move(starts), std::move(shares)}};
}

}  // namespace pliant::core
