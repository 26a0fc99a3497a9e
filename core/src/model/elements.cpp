// Sorts the triangles of all bodies into homogeneous blocks of elements.

#include <algorithm>
#include <map>
#include <utility>

#include "math/interruption.hpp"
#include "model/builder.hpp"
#include "terms/elements/quadrilateral.hpp"
#include "terms/laws/kinds.hpp"

namespace pliant::core {
namespace {

constexpr double rigid_poisson = 0.3;

enum class Group { linear, viscous_linear, quadrilateral, viscous_quadrilateral, rigid, quadratic, count };

bool is_viscous(const ModelBuilder& builder, const MeshedBody& body, int triangle) {
  return body.is_soft(triangle) && builder.materials[body.materials[triangle]].viscosity &&
         builder.model.integrator != Integrator::statics;
}

/// Of a soft triangle.
Group group_of(const ModelBuilder& builder, const MeshedBody& body, int triangle) {
  if (body.is_quadratic()) return Group::quadratic;
  const bool has_viscosity = is_viscous(builder, body, triangle);
  if (body.is_in_quadrilateral(triangle)) return has_viscosity ? Group::viscous_quadrilateral : Group::quadrilateral;
  return has_viscosity ? Group::viscous_linear : Group::linear;
}

/// Whether a triangle is soft, and is not the second half of an element.
bool starts_element(const MeshedBody& body, int triangle) {
  return body.is_soft(triangle) && !(triangle % 2 == 1 && body.is_in_quadrilateral(triangle));
}

/// Linear triangles lock in plane strain, so in them a rubber that states no ratio is less incompressible than it is.
Real poisson_of(const Material& material, Group group, bool is_plane_stress) {
  const bool would_lock = group <= Group::viscous_linear && !is_plane_stress && material.is_incompressible;
  return would_lock ? 0.49 : material.poisson;
}

/// Calls visit(body, triangle, its place among all triangles).
void for_each_triangle(const ModelBuilder& builder, const auto& visit) {
  int place = 0;
  for (const MeshedBody& body : builder.bodies) {
    for (int t = 0; t < body.mesh.triangle_count(); ++t) {
      heed_interruption();
      visit(body, t, place++);
    }
  }
}

/// The four quarters of a six-node triangle, by the first.
struct Quarters {
  const MeshedBody* body;
  int triangle;
  int place;
};

/// Whether it has viscosity, and then each quarter's material, or -1 if that is rigid.
using Makeup = std::array<int, 5>;
using QuadraticRuns = std::map<Makeup, std::vector<Quarters>>;

QuadraticRuns sort_six_node_triangles(const ModelBuilder& builder) {
  QuadraticRuns runs;
  for_each_triangle(builder, [&](const MeshedBody& body, int t, int place) {
    if (!body.is_quadratic() || t % 4 != 0) return;
    Makeup makeup{};
    for (int k = 0; k < 4; ++k) {
      makeup[0] = makeup[0] || is_viscous(builder, body, t + k);
      makeup[k + 1] = body.is_soft(t + k) ? body.materials[t + k] : -1;
    }
    runs[makeup].push_back({&body, t, place});
  });
  runs.erase({0, -1, -1, -1, -1});
  return runs;
}

/// A counting sort by group and then by material, so that each block keeps the order of its triangles. In a run
/// of six-node triangles, all the first quarters come first.
void number_elements(ModelBuilder& builder, const QuadraticRuns& runs) {
  ModelOf<Real>& model = builder.model;
  const int materials = count_of(builder.materials);
  const auto first_key = [&](Group group) { return static_cast<int>(group) * materials; };
  const auto key_of = [&](const MeshedBody& body, int t) {
    return first_key(group_of(builder, body, t)) + body.materials[t];
  };
  const BodyOf<Real>& last = model.bodies[model.bodies.size() - 1];
  std::vector<int> starts(first_key(Group::count) + 1);
  starts[first_key(Group::rigid) + 1] = last.pieces.end();
  for_each_triangle(
      builder, [&](const MeshedBody& body, int t, int) { starts[key_of(body, t) + 1] += starts_element(body, t); });

  std::vector<ElementBlockOf<Real>> blocks;
  for (int key = 0; key < first_key(Group::count); ++key) {
    const Range elements{starts[key], starts[key + 1]};
    starts[key + 1] = elements.end();
    if (elements.count == 0) continue;
    const Material material =
        key == first_key(Group::rigid) ? Material{.poisson = rigid_poisson} : builder.materials[key % materials];
    blocks.push_back({elements, material.law, key % materials});
    const Real poisson = poisson_of(material, static_cast<Group>(key / materials), model.is_plane_stress);
    blocks.back().law.lambda = 2 * poisson / (1 - 2 * poisson);
  }
  model.elements.blocks = std::move(blocks);

  const auto span = [&](Group from, Group to) {
    const int first = starts[first_key(from)];
    return Range{first, starts[first_key(to) + materials] - first};
  };
  ElementGroups& groups = model.elements.groups;
  groups = {span(Group::linear, Group::viscous_linear),
            span(Group::viscous_linear, Group::viscous_linear),
            span(Group::quadrilateral, Group::viscous_quadrilateral),
            span(Group::viscous_quadrilateral, Group::viscous_quadrilateral),
            span(Group::rigid, Group::rigid),
            span(Group::quadratic, Group::quadratic)};
  model.pieces = Array<AffineBody>(groups.rigid.count);
  for (int p = 0; p < model.pieces.size(); ++p) model.pieces[p].element = groups.rigid.first + p;
  model.element_of_triangle = Array<int>(last.triangles.end(), -1);
  for_each_triangle(builder, [&](const MeshedBody& body, int t, int place) {
    const int piece = model.points.piece[body.first_node + body.mesh.triangles[t][0]];
    if (body.is_soft(t) && !body.is_quadratic())
      model.element_of_triangle[place] = (starts[key_of(body, t)] += starts_element(body, t)) - 1;
    if (body.pieces[t] >= 0) model.element_of_triangle[place] = model.pieces[piece].element;
  });
  for (const auto& [makeup, run] : runs) {
    for (int k = 0; k < 4; ++k) {
      if (makeup[k + 1] < 0) continue;
      int& next = starts[first_key(Group::quadratic) + makeup[k + 1]];
      for (const Quarters& quarters : run) model.element_of_triangle[quarters.place + k] = next++;
    }
  }
}

/// From each element's shear modulus and its block's law.
void derive_moduli(ModelOf<Real>& model) {
  ElementsOf<Real>& elements = model.elements;
  for (const ElementBlockOf<Real>& block : elements.blocks) {
    const Real lambda = model.is_plane_stress ? 2 * block.law.lambda / (block.law.lambda + 2) : block.law.lambda;
    const Real uniaxial = 4 * (1 + lambda) / (2 + lambda);
    for (int e = block.elements.first; e < block.elements.end(); ++e) {
      elements.lambda[e] = plain(lambda) * plain(elements.mu[e]);
      if (elements.groups.quadrilaterals.contains(e)) elements.bending_modulus[e] = uniaxial * elements.mu[e];
    }
  }
}

void span_quadrilateral(ModelOf<Real>& model, int element, const MeshedBody& body, int triangle) {
  ElementsOf<Real>& elements = model.elements;
  const std::array<int, 4> corners = body.cell_corners(triangle);
  for (int k = 0; k < 4; ++k) elements.nodes[k][element] = body.first_node + corners[k];
  elements.inverse_rest.set(element, inverse(Quadrilaterals::jacobian(elements, element, model.points.rest)));
}

/// Each four triangles of a quadratic body are the quarters of a six-node triangle. Those with viscosity come last.
void build_six_node_triangles(ModelOf<Real>& model, const QuadraticRuns& runs) {
  ElementGroups& groups = model.elements.groups;
  std::vector<SixNodeTriangle> triangles;
  std::vector<BubbleRun> bubble_runs;
  for (const auto& [makeup, run] : runs) {
    const bool is_whole = std::count(makeup.begin() + 1, makeup.end(), -1) == 0;
    SixNodeTriangle triangle{.weighted_points = std::count(makeup.begin() + 1, makeup.end(), makeup[1]) == 4 ? 3 : 4,
                             .has_bubble = is_whole && !model.is_plane_stress};
    const Range rows{count_of(triangles), count_of(run)};
    for (const auto& [body, t, place] : run) {
      for (int k = 0; k < 4; ++k) triangle.elements[k] = makeup[k + 1] < 0 ? -1 : model.element_of_triangle[place + k];
      for (int k = 0; k < 3; ++k) {
        triangle.nodes[k] = body->first_node + body->mesh.triangles[t + k][k];
        triangle.nodes[k + 3] = body->first_node + body->mesh.triangles[t + 3][k];
      }
      triangles.push_back(triangle);
    }
    const int* first = triangles[rows.first].elements;
    if (triangle.has_bubble) bubble_runs.push_back({rows, {first[0], first[1], first[2]}});
    if (makeup[0] == 0) groups.viscous_quadratic.first = rows.end();
  }
  groups.viscous_quadratic.count = count_of(triangles) - groups.viscous_quadratic.first;
  groups.quadratic = std::move(triangles);
  groups.bubble_runs = std::move(bubble_runs);
  groups.quarter_of = Array<int>(groups.quarters.count);
  for (int quarter = 0; quarter < 4 * groups.quadratic.size(); ++quarter) {
    const SixNodeTriangle& triangle = groups.quadratic[quarter / 4];
    const int e = triangle.elements[quarter % 4];
    if (e < 0) continue;
    groups.quarter_of[e - groups.quarters.first] = quarter;
    const Matrix2<Real> jacobian = QuadraticTriangles::jacobian(triangle, quarter % 4, model.points.rest);
    model.elements.inverse_rest.set(e, inverse(jacobian));
    const bool has_weight = quarter % 4 < triangle.weighted_points;
    model.elements.area[e] = has_weight ? determinant(jacobian) / (2 * triangle.weighted_points) : Real(0);
  }
}

/// A middle without weight passes its own modulus and viscosity on to the corners.
void share_out_middles(ElementsOf<Real>& elements) {
  for (const SixNodeTriangle& triangle : elements.groups.quadratic) {
    for (Array<Real>* values : {&elements.mu, &elements.viscosity}) {
      for (int k = 0; k < 3 && triangle.weighted_points == 3 && !values->empty(); ++k) {
        Real& own = (*values)[triangle.elements[k]];
        own += 0.25 * ((*values)[triangle.elements[3]] - own);
      }
    }
  }
}

/// Rigid pieces stay in double: at their modulus, the rounding of a float would outweigh the rest.
void choose_precision(ModelBuilder& builder) {
  ModelOf<Real>& model = builder.model;
  ElementsOf<Real>& elements = model.elements;
  if (!model.solver.is_single()) return;
  bool is_possible = elements.count() == 0 ||
                     (!model.has_condensed_unknowns() && !model.is_axisymmetric && elements.viscosity.empty());
  for (const ElementBlockOf<Real>& block : elements.blocks) {
    Laws::with(block.law.kind, [&]<class Kind>(Kind) { is_possible = is_possible && HasSinglePrecision<Kind>; });
  }
  if (is_possible) return;
  model.solver.precision = Precision::wide;
  builder.warn(builder.scene["solver"]["precision"],
               "is ignored: only neo-Hookean pixels and linear triangles, in plane strain and without viscosity, have "
               "a single-precision form.");
}

}  // namespace

void span_element(ModelOf<Real>& model, int element, int a, int b, int c) {
  ElementsOf<Real>& elements = model.elements;
  elements.nodes[0][element] = a;
  elements.nodes[1][element] = b;
  elements.nodes[2][element] = elements.nodes[3][element] = c;
  elements.inverse_rest.set(element, inverse(LinearTriangles::jacobian(elements, element, model.points.rest)));
}

void build_elements(ModelBuilder& builder) {
  ModelOf<Real>& model = builder.model;
  ElementsOf<Real>& elements = model.elements;
  const QuadraticRuns runs = sort_six_node_triangles(builder);
  number_elements(builder, runs);
  const int count = elements.groups.quarters.end();
  for (Array<int>& column : elements.nodes) column = Array<int>(count);
  elements.inverse_rest = Matrices<Real>::zeros(count);
  elements.area = elements.mu = Array<Real>(count);
  elements.lambda = Array<double>(count);
  if (elements.groups.quadrilaterals.count > 0) elements.bending_modulus = Array<Real>(count);

  for_each_triangle(builder, [&](const MeshedBody& body, int t, int place) {
    const int e = model.element_of_triangle[place];
    if (e >= 0)
      elements.area[e] +=
          triangle_area(body.nodes, body.mesh.triangles[t]) * (body.is_soft(t) ? 1 : builder.girth(body, t));
    if (!body.is_soft(t)) return;
    const auto [i, j, k] = body.mesh.triangles[t];
    const bool is_half = body.is_in_quadrilateral(t);
    if (!is_half) span_element(model, e, body.first_node + i, body.first_node + j, body.first_node + k);
    if (is_half && t % 2 == 0) span_quadrilateral(model, e, body, t);
    const Material& material = builder.materials[body.materials[t]];
    const Real filled = 1 - (1 - builder.min_fill) * (1 - body.maps.fills[t]);           // exactly 1 when full
    const Real at_least_min = with_value(filled, plain(max(filled, builder.min_fill)));  // despite rounding
    const Real share = (is_half ? 0.5 : 1) * at_least_min;
    elements.mu[e] += builder.modulus_of(body, t) * share / (2 * (1 + material.poisson));
    if (!is_viscous(builder, body, t)) return;
    if (elements.viscosity.empty()) elements.viscosity = Array<Real>(count);
    elements.viscosity[e] += *material.viscosity * body.maps.scales[t] * share;
  });
  for (const AffineBody& piece : model.pieces)
    elements.mu[piece.element] = builder.rigid_modulus / (2 * (1 + rigid_poisson));
  build_six_node_triangles(model, runs);
  share_out_middles(elements);
  derive_moduli(model);
  choose_precision(builder);
}

}  // namespace pliant::core
