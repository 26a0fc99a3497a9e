#pragma once

// A table for each kind of actuator. A kind is a struct, on the scalar T, of plain values and Arrays. It has:
//
//     type, keys       its name in a scene, and its keys besides "name", "type" and "body"
//     read(reader)     makes one from an ActuatorReader
//     plain()          itself without derivatives
//     add_to(sink, …)  its energy, gradient and Hessian. It must name the same blocks whatever its command, since the
//                      sparsity pattern is read off from them
//
// A member named `stiffness` (Pa) tells the solver how much force the rounding of positions can cause.

#include "math/real.hpp"

namespace pliant::core {

template <class Row>
struct Table {
  Array<Row> rows;
};

template <class T, template <class> class... Kinds>
struct Tables : Table<Kinds<T>>... {
  /// Kind after kind, and each in the scene's order.
  template <class Visit>
  PLIANT_SHARED void for_each(const Visit& visit) const {
    (visit_rows(Table<Kinds<T>>::rows, visit), ...);
  }

  [[nodiscard]] Tables<double, Kinds...> plain() const { return {plain_table(Table<Kinds<T>>::rows)...}; }

 private:
  template <class Row, class Visit>
  PLIANT_SHARED static void visit_rows(const Array<Row>& rows, const Visit& visit) {
    for (const Row& row : rows) visit(row);
  }

  template <template <class> class Kind>
  static Table<Kind<double>> plain_table(const Array<Kind<T>>& rows) {
    return {mapped(rows, [](const Kind<T>& row) { return row.plain(); })};
  }
};

/// The actuators of one kind: all<Tendon>(model.actuators).
template <template <class> class Kind, class T>
PLIANT_SHARED const Array<Kind<T>>& all(const Table<Kind<T>>& table) {
  return table.rows;
}

}  // namespace pliant::core
