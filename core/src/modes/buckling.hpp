#pragma once

// Linear buckling: (K₀ + λ G) φ = 0, where G is the geometric stiffness of the forces that balance the loads, and K₀ is
// the tangent without any. All loads count alike, since G is found from the forces that they cause.

#include <optional>
#include <vector>

#include "modes/vibration.hpp"

namespace pliant::core {

class Buckling {
 public:
  /// `is_balanced` says that the scene's positions have taken up its loads. Throws SolveError.
  Buckling(const Linearisation& scene, bool is_balanced);

  /// False if it is unstable with its loads and without them. Then it has nothing else to tell.
  bool is_stable() const { return is_stable_; }
  /// The motions that nothing resists, which are left out.
  int free_motions() const { return count_of(free_); }
  /// The whole motion that balances the loads, to first order.
  const Vectors& response() const { return response_; }
  /// The factor beyond which the material would be strained too far for a linear estimate to mean anything.
  double greatest_factor() const;
  double amplitude() { return base_->amplitude(); }

  /// The least λ up to `most`, ascending.
  std::vector<Eigenpair> lowest(int count, double most);

 private:
  /// Starts from K₀ + factor · G, and finds out whether that is stable.
  void start_from(const SymmetricMatrix& stiffness, double factor);
  void balance();
  void constrain(Vectors& motion) const;
  void precondition(MatrixInverse& inverse, Vectors& forces) const;

  struct FreeMotion {
    Vectors shape;
    Vectors momentum;
  };

  const Linearisation& scene_;
  std::optional<Vibration> base_;
  double base_factor_ = 0;
  bool is_stable_ = false;
  std::vector<FreeMotion> free_;
  Vectors response_;
};

}  // namespace pliant::core
