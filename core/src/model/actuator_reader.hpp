#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "mesh/describe.hpp"
#include "model/body_point.hpp"
#include "model/selection.hpp"
#include "model/settings.hpp"
#include "scene/signal_reader.hpp"

namespace pliant::core {

/// What else an element of an active region is a part of.
struct Underlay {
  int region = -1;  ///< the last one before it that has the element too
  int row = 0;      ///< the element's place in that
  int corner = -1;  ///< in Elements::corner_cells
};

/// One actuator of the scene while it is read. What it reads through here is also noted for pictures and commands.
struct ActuatorReader {
  ModelBuilder& builder;
  const Value& entry;
  const MeshedBody& body;
  Layout::Actuator& described;
  SignalReader& signals;
  const ScalesOf<Real>& scales;
  const ContactSettingsOf<Real>& contact;
  std::vector<std::unique_ptr<PointFinder>>& finders;  ///< per body, once it is needed

  // Signals, which users can command by their keys. Each returns its channel.

  int scalar(std::string_view key) { return offer(key, signals.scalar(entry[key])); }
  int scalar_or(std::string_view key, Real fallback);
  /// Marks a channel as one that prescribes a shape, and has this value as built. Returns it.
  int stroke(int channel, Real built);
  int vector(std::string_view key) { return offer(key, signals.vector(entry[key]), 2); }
  int offer(std::string_view key, int channel, int size = 1);

  // Selections, in the body's own numbering

  std::vector<int>& nodes(std::string_view key) { return described.nodes = select_nodes(builder, body, entry[key]); }
  std::vector<int>& triangles(std::string_view key) {
    return described.elements = select_elements(builder, body, entry[key]);
  }

  /// The point of the body at a place, or the nearest one if that is a little outside. An error blames `given`.
  BodyPoint point_at(const RealVec2& place, const Value& given);
  BodyPoint point_at(std::string_view key) { return point_at(entry[key].real_point(), entry[key]); }
  /// The same on the other_body().
  BodyPoint other_point_at(const RealVec2& place, const Value& given);
  const PointFinder& finder(int body_index);

  /// The Model's point for the body's node that is nearest to the place under this key.
  int node_at(std::string_view key) {
    return body.first_node + described.nodes.emplace_back(read_node(builder, body, entry[key]));
  }
  /// The Model's elements for the soft ones of these triangles, whose rest shapes it may then change.
  std::vector<int> active_elements(const std::vector<int>& triangles);
  /// Lays the next active region over these elements.
  std::vector<Underlay> overlay(const std::vector<int>& elements);
  const MeshedBody& other_body(const Value& name);
  /// Lets the two bodies pass through each other around a place.
  void join(const Vec2& place, double radius);

  // The fixed point and the direction that pictures show. Each returns its argument.

  RealVec2 anchor(const RealVec2& point);
  RealVec2 direction(const RealVec2& vector);

  // Room in the Model. Each returns its first index.

  /// They are 0 until the first commit.
  int internal_variables(int count);
  /// One for each of its nodes.
  int commanded_forces();
  int failure(std::string what, std::string cure);

  RealVec2 rest(int point) const;
  RealVec2 rest(const NodeSum& sum) const;
  /// What a force in the scene is divided by, since a step works per metre.
  Real depth() const;
  /// ModelOf::girth at the centroid of one of the body's triangles.
  Real girth(int triangle) const;
  Real firm_modulus() const;
  Real rigid_modulus() const;
};

}  // namespace pliant::core
