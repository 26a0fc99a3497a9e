#pragma once

// The geometric stiffness of an element of any kind, from the forces on its nodes alone.
//
// With the stress σ, a motion φ has the energy ½ ∫ σ : ∇φᵀ∇φ. Let G be the gradient of the affine map that fits φ best.
// Leaving out only the square of ∇φ − G, the integral is 2 ∫ σ : Gᵀ∇φ − ∫ σ : GᵀG. By virtual work those are sums over
// the nodes' forces g: Σ φ · G g, and Σ G x · G g.

#include <algorithm>
#include <vector>

#include "team/vectors.hpp"

namespace pliant::core {

class StressedElement {
 public:
  struct Node {
    int point = 0;
    Vec2 gradient;
  };

  std::vector<Node> nodes;

  /// Its forces are to be those after this motion, to first order.
  explicit StressedElement(const Vectors& motion) : motion_(motion) {}

  /// A row may name a node twice.
  void add_node(int point) {
    if (find(point) == nodes.end()) nodes.push_back({point});
  }

  void add_gradient(int point, const Vec2& value) { find(point)->gradient += value; }

  /// Of a block of its Hessian.
  void add_response(int a, int b, const Mat2& block) {
    add_gradient(a, block * motion_[b]);
    if (a != b) add_gradient(b, transpose(block) * motion_[a]);
  }

  /// Calls visit(a, b, block), as a term calls its sink.
  void stress_stiffness(const Vectors& x, const auto& visit) const {
    const int count = count_of(nodes);
    const auto from_first = [&](const Node& node) { return x[node.point] - x[nodes[0].point]; };
    Vec2 centre;
    Vec2 mean;  // not 0 in a ring, whose hoop stress pulls it towards the axis
    for (const Node& node : nodes) {
      centre += from_first(node) / count;
      mean += node.gradient / count;
    }
    const auto arm = [&](int k) { return from_first(nodes[k]) - centre; };
    const auto force = [&](int k) { return nodes[k].gradient - mean; };
    Mat2 spread;
    Mat2 stress;  // times the area
    for (int k = 0; k < count; ++k) {
      spread += outer(arm(k), arm(k));
      stress += 0.5 * (outer(force(k), arm(k)) + outer(arm(k), force(k)));
    }
    const Mat2 fit = inverse(spread);
    for (int i = 0; i < count; ++i) {
      for (int j = i + 1; j < count; ++j) {
        const Vec2 a = fit * arm(i);  // G = Σ φ ⊗ this
        const Vec2 b = fit * arm(j);
        const Mat2 block = scaling(dot(force(i), b) + dot(force(j), a) - dot(a, stress * b));
        visit(nodes[i].point, nodes[j].point, block);
        for (const int k : {i, j}) visit(nodes[k].point, nodes[k].point, -block);
      }
    }
  }

 private:
  std::vector<Node>::iterator find(int point) {
    return std::find_if(nodes.begin(), nodes.end(), [=](const Node& node) { return node.point == point; });
  }

  const Vectors& motion_;
};

}  // namespace pliant::core
