// Asks each kind of actuator for its ink and its symbol.

#include "model/builder.hpp"
#include "picture/palette.hpp"
#include "picture/symbol.hpp"

namespace pliant::picture {
namespace {

template <class Kind>
Emblem emblem_of(std::string_view type) {
  Emblem emblem{type, inks::linkage, [](Symbol& symbol) { symbol.plain(); }};
  if constexpr (requires { Kind::ink; }) emblem.ink = Kind::ink;
  if constexpr (requires(Symbol symbol) { Kind::draw(symbol); }) emblem.draw = Kind::draw;
  return emblem;
}

template <template <class> class... Kinds>
std::vector<Emblem> emblems_of(const core::ActuatorTables<double, Kinds...>* /*tag*/) {
  const std::vector<core::ActuatorType>& types = core::actuator_types();
  auto next = types.begin();
  return {emblem_of<core::HoldSymbol>(next++->name), emblem_of<Kinds<double>>(next++->name)...};
}

}  // namespace

const std::vector<Emblem>& emblems() {
  static const std::vector<Emblem> all = emblems_of(static_cast<const core::ActuatorsOf<double>*>(nullptr));
  return all;
}

}  // namespace pliant::picture
