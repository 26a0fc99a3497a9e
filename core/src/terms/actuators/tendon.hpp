#pragma once

// A tendon of length L through its eyelets: max(T, 0) · L under a tension, or ½ k max(L − L₀, 0)² under a length.
// One with friction has no rows here, and belongs to terms/cable_friction.hpp.

#include <utility>
#include <vector>

#include "terms/actuators/capstan.hpp"
#include "terms/actuators/segment.hpp"
#include "terms/actuators/tables.hpp"

namespace pliant::core {

Eyelets<Real> read_eyelets(ActuatorReader& reader, const Tendon<Real>& cable);  // in model/eyelets.cpp

template <class T>
struct Tendon {
  NodeSums<T> spans;  ///< from each eyelet to the next; at least one
  int command = 0;    ///< channel: the tension, or with a stiffness the length reeled in
  T stiffness = 0;    ///< 0 under tension control
  T built_length = 0;
  Eyelets<T> eyelets;

  static ActuatorType type() {
    return {
        "tendon",
        "A cable that slides through points, and cannot push.",
        {
            Key::place("through", "Point").list().about("Its path, from the motor to the end that is tied."),
            Key::whole("eyelets", "Eyelets", 2, limits::eyelets)
                .otherwise("at the points")
                .about("Evenly spaced along the path."),
            Key::signal("tension", "Tension", "N/m").with_depth("N").example(R"x("20 * ease(t, 0, 0.5)")x"),
            Key::number("stiffness", "Stiffness", "kPa").with_depth("N/m").above(0),
            Key::signal("reel", "Reel in", "mm")
                .by_default(0)
                .needs("stiffness")
                .about("It is the length that is taken in."),
            Key::number("mu", "Friction").at_least(0).at_most(10).by_default(0).example("0.2").about("In the eyelets."),
        },
        {{"length", "m"}, {"tension", "N/m"}, {"end_tension", "N/m"}},
        {"tension", "stiffness"}};
  }

  static Tendon read(ActuatorReader& reader) {
    const Value& entry = reader.entry;
    const std::vector<NodeSum> between = read_spans(reader);
    Tendon cable{to_table(between)};
    for (const NodeSum& span : between) cable.built_length += norm(reader.rest(span));
    if (entry.alternative() == "tension") {
      cable.command = reader.scalar("tension");
    } else {
      cable.stiffness = entry["stiffness"].real() / reader.depth();
      cable.command = reader.stroke(reader.scalar("reel"), 0);
    }
    cable.eyelets = read_eyelets(reader, cable);
    return cable;
  }

  double greatest_stiffness() const { return stiffness; }
  PLIANT_SHARED bool has_friction() const { return !eyelets.built.empty(); }
  PLIANT_SHARED bool has_low_rank() const { return stiffness > 0 && !has_friction(); }
  PLIANT_SHARED int rows() const { return has_friction() ? 0 : spans.size(); }

  /// The length of one span.
  PLIANT_SHARED void add(const StepOf<T>& step, int row, auto& sink) const {
    const LineSegment<T> span(spans.at(row, step.x));
    sink.energy(span.length);
    spans.spread(row, sink, span.direction, span.hessian());
  }

  /// Its slope is the tension.
  PLIANT_SHARED Potential<T> potential(const StepOf<T>& step, T length) const {
    if (stiffness == 0) {
      return Potential<T>{length - built_length, T(1)}.times(max(step.signal(command), T(0)) / step.model.depth);
    }
    const T stretch = max(length - (built_length - step.signal(command)), T(0));
    return Potential<T>{0.5 * square(stretch), stretch, T(stretch > 0 ? 1 : 0)}.times(stiffness);
  }

  PLIANT_SHARED Effort<T> effort(const auto& team, const StepOf<T>& step) const {
    if (has_friction()) return Capstan<T>{step, *this}.effort(team);
    return stiffness == 0 ? effort_on_measure(team, step, *this)
                          : effort_of_stroke(team, step, *this, step.signal(command));
  }

  PLIANT_SHARED Vector2<T> probe(const auto& team, const StepEndOf<T>& end, int which) const {
    if (has_friction() && which > 0) return {Capstan<T>{end, *this}.solve(team, which == 1 ? 0 : spans.size() - 1)};
    const T length = team.sum(spans.size(), [&](int row) { return norm(spans.at(row, end.x)); });
    return {which == 0 ? length : potential(end, length).slope};
  }

  static constexpr picture::Ink ink{0xe5392f, 0xff6157};
  static void draw(auto& symbol) {
    const bool pulls = symbol.command("tension", symbol.command("reel")).x > 0;
    symbol.cable(pulls ? 2.3 : 1.2);
  }

 private:
  static std::vector<RealVec2> evenly_spaced(const std::vector<RealVec2>& path, int count) {
    std::vector<Real> distances{0};
    for (int i = 1; i < count_of(path); ++i) distances.push_back(distances.back() + norm(path[i] - path[i - 1]));
    std::vector<RealVec2> points;
    int leg = 0;
    for (int i = 0; i < count - 1; ++i) {
      const Real distance = distances.back() * i / (count - 1);
      while (leg + 2 < count_of(path) && distances[leg + 1] <= distance) ++leg;
      const Real length = distances[leg + 1] - distances[leg];
      points.push_back(path[leg] +
                       (length > 0 ? (distance - distances[leg]) / length : 0) * (path[leg + 1] - path[leg]));
    }
    points.push_back(path.back());
    return points;
  }

  static std::vector<NodeSum> read_spans(ActuatorReader& reader) {
    const Value through = reader.entry["through"];
    const Value spaced = reader.entry["eyelets"];
    std::vector<RealVec2> path(through.size(limits::eyelets));
    const int given = count_of(path);
    for (int i = 0; i < given; ++i) path[i] = through[i].real_point();
    if (given < 2) through.fail("needs at least two points, [[x0, y0], [x1, y1]].");
    if (spaced) {
      for (const int end : {0, given - 1}) read_node(reader.builder, reader.body, through[end]);  // to blame it first
      path = evenly_spaced(path, spaced.whole_number());
    }

    std::vector<NodeSum> between;
    BodyPoint last;
    for (int i = 0; i < count_of(path); ++i) {
      BodyPoint eyelet = reader.point_at(path[i], spaced ? spaced : through[i]);
      if (i > 0 && norm(eyelet.place - last.place) <= rounding_allowance(reader.body)) {
        reader.described.points.pop_back();
        continue;
      }
      if (i > 0) between.push_back(difference(eyelet.shares, last.shares));
      last = std::move(eyelet);
    }
    if (between.empty()) {
      const Vec2 place = core::plain(last.place);
      through.fail_at(place, "all of its points are at one place, " + describe_point(place) + ". Move them apart.");
    }
    return between;
  }
};

}  // namespace pliant::core
