#pragma once

// Active material, by the multiplicative decomposition F = Fₑ A (Rodriguez, Hoger and McCulloch, 1994): its energy is
// that of elements whose rest shapes have been mapped by the stretch A.

#include "terms/actuators/tables.hpp"

namespace pliant::core {

template <class T>
struct Active {
  Array<int> elements;        ///< soft ones only, none twice
  Array<char> is_half;        ///< of each: only one half of the quadrilateral is active
  Array<Underlay> underlays;  ///< of each
  Vector2<T> fiber{1, 0};     ///< unit
  int stretch = 0;            ///< channel, along the fibre
  int transverse = 0;         ///< channel, across it; the same as `stretch` if there is no fibre

  static ActuatorType type() {
    return {"active",
            "Changes the rest length of soft material.",
            {
                elements_key(),
                Key::signal("stretch", "Stretch")
                    .above(0)
                    .example(R"x("1 - 0.1 * ease(t, 0, 0.5)")x")
                    .about("The ratio of rest lengths."),
                Key::number("fiber", "Fibre angle", "°")
                    .in_role("direction")
                    .otherwise("none")
                    .about("With it, it stretches only that way."),
                Key::signal("transverse", "Stretch across")
                    .above(0)
                    .by_default(1)
                    .needs("fiber")
                    .rare()
                    .about("It is the stretch across the fibre."),
            }};
  }

  static Active read(ActuatorReader& reader) {
    const Value& entry = reader.entry;
    Active region = of(reader, reader.triangles("elements"));
    if (region.elements.empty())
      entry.fail("selects no soft element, and only soft material can be active. Select some.");
    region.stretch = region.transverse = reader.stroke(reader.scalar("stretch"), 1);
    if (entry["fiber"]) {
      const Real angle = entry["fiber"].angle();
      region.fiber = reader.direction({cos(angle), sin(angle)});
      region.transverse = reader.stroke(reader.scalar("transverse"), 1);
    }
    return region;
  }

  /// Where regions overlap A = A₁ A₂ …, so F A⁻¹ takes the last one first.
  PLIANT_SHARED void begin_step(const auto& team, const StepOf<T>& step) const {
    const T across = step.signal(transverse);
    const Matrix2<T> whole = growth(step, false);
    const Matrix2<T> half = growth(step, true);
    const Matrix2<T> unstretches[2] = {inverse(whole), inverse(half)};
    const T growths[2] = {determinant(whole), determinant(half)};
    auto& shapes = step.inputs.stretched;
    team.for_each(elements.size(), [&](int i) {
      shapes.inverse_rest.set(elements[i], shapes.inverse_rest[elements[i]] * unstretches[is_half[i] ? 1 : 0]);
      shapes.area[elements[i]] *= growths[is_half[i] ? 1 : 0];
      if (!step.model.is_axisymmetric) return;
      const T hoop = is_half[i] ? 0.5 * (1 + across) : across;  // round the axis is across the fibre too
      shapes.radius[elements[i]] *= hoop;
      shapes.area[elements[i]] *= hoop;
    });
  }

  /// The derivatives of its elements' energy by the two stretches.
  PLIANT_STAGE Effort<T> effort(const auto& team, const StepOf<T>& step) const {
    const Vector2<T> travel{step.signal(stretch) - 1, step.signal(transverse) - 1};
    const auto of_element = [&](int i) PLIANT_OUTLINE {
      Matrix2<T> earlier = scaling(T(1));  // the product of the regions before it
      for (Underlay under = underlays[i]; under.region >= 0;) {
        const Active& other = all<Active>(step.model.actuators)[under.region];
        earlier = other.growth(step, other.is_half[under.row]) * earlier;
        under = other.underlays[under.row];
      }
      const auto stress = eshelby_stress(step, elements[i], underlays[i].corner);
      const T along = dot(earlier * fiber, stress.plane * (transpose(inverse(earlier)) * fiber));
      const T others = trace(stress.plane) - along + (step.model.is_axisymmetric ? stress.across : T(0));
      const double parts = is_half[i] ? 2 : 1;
      return Vector2<T>{along / (parts + travel.x), others / (parts + travel.y)};
    };
    return {vector_sum(team, elements.size(), of_element), travel, 0, true};
  }

  static constexpr picture::Ink ink{0xe0489f, 0xff77c2};

  /// Double arrows along the fibre, or a cross where there is none. It swells as it works, up to a strain of 10 %.
  static void draw(auto& symbol) {
    const auto strain = [&](const char* key) { return abs(symbol.command(key, {1}).x - 1); };
    const double effort = min(10 * max(strain("stretch"), strain("transverse")), 1.0);
    const double length = 20 + 6 * effort;
    symbol.outline(1.2 + 1.5 * effort);
    if (symbol.actuator.direction) return symbol.fibres(symbol.direction(), length, 1.5, 2);
    for (const Vec2& axis : {Vec2{1, 0}, Vec2{0, 1}}) symbol.fibres(axis, 0.7 * length, 1.5, 0);
  }

 private:
  /// A
  PLIANT_SHARED Matrix2<T> growth(const StepOf<T>& step, bool halved) const {
    const T across = step.signal(transverse);
    const Matrix2<T> whole = scaling(across) + (step.signal(stretch) - across) * outer(fiber, fiber);
    return halved ? T(0.5) * (whole + scaling(T(1))) : whole;
  }

  static Active of(ActuatorReader& reader, const std::vector<int>& triangles) {
    std::vector<int> firsts;
    std::vector<char> halves;
    for (const int t : triangles) {
      const bool is_in_cell = reader.body.is_in_quadrilateral(t);
      if (is_in_cell && !firsts.empty() && firsts.back() == (t ^ 1)) {
        halves.back() = false;
      } else if (reader.body.is_soft(t)) {
        firsts.push_back(t);
        halves.push_back(is_in_cell);
      }
    }
    const std::vector<int> own = reader.active_elements(firsts);
    return {own, halves, reader.overlay(own)};
  }
};

}  // namespace pliant::core
