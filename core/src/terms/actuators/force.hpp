#pragma once

// A dead load, spread as a uniform traction over the boundary between some nodes, or else evenly over the nodes.

#include "terms/actuators/tables.hpp"

namespace pliant::core {

template <class T>
struct Force {
  Array<int> nodes;
  Array<T> shares;
  int force = 0;      ///< channel of a vector
  int commanded = 0;  ///< its first entry in Commands::forces

  static ActuatorType type() {
    return {"force",
            "Pushes nodes.",
            {
                nodes_key(),
                Key::signal("force", "Force", "N/m")
                    .with_depth("N")
                    .pair()
                    .example("[0, -1]")
                    .about("On them all together."),
            }};
  }

  static Force read(ActuatorReader& reader) {
    const MeshedBody& body = reader.body;
    const std::vector<int>& chosen = reader.nodes("nodes");
    const std::vector<Real> lengths = boundary_shares(body, chosen);
    Real total = 0;
    for (const Real& length : lengths) total += length;
    Array<Real> weights(count_of(chosen));
    for (int i = 0; i < weights.size(); ++i) weights[i] = total > 0 ? lengths[i] / total : 1.0 / weights.size();
    return {body.to_points(chosen), weights, reader.vector("force"), reader.commanded_forces()};
  }

  PLIANT_SHARED Vector2<T> load(const StepOf<T>& step, int i) const {
    const bool is_commanded = step.commands.has_forces[commanded];
    const Vector2<T> own =
        is_commanded ? constant<T>(step.commands.forces[commanded + i]) : shares[i] * step.vector_signal(force);
    return own / step.model.depth;
  }

  static constexpr picture::Ink ink{0xe06c00, 0xffa040};
  static void draw(auto& symbol) {
    symbol.selection(2.5);
    symbol.arrow(symbol.command("force"));
  }
};

}  // namespace pliant::core
