// Pixel meshes, their measures, boundaries and contact exclusions.

#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "core/mesh/drawings.hpp"
#include "mesh/boundary.hpp"
#include "mesh/describe.hpp"
#include "mesh/node_finder.hpp"

namespace pliant::core {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(Pixels, AreNumberedByColumnWithUnusedNodesDropped) {
  const auto [mesh, pixels] = mesh_pixels(grid_of({".#", "##"}));
  EXPECT_EQ(mesh.nodes, (std::vector<Vec2>{{0, 0}, {0, 1}, {1, 0}, {1, 1}, {1, 2}, {2, 0}, {2, 1}, {2, 2}}));
  EXPECT_EQ(mesh.triangles, (std::vector<Triangle>{{0, 2, 3}, {0, 3, 1}, {2, 5, 3}, {5, 6, 3}, {3, 6, 7}, {3, 7, 4}}));
  EXPECT_THAT(pixels, ElementsAre(0, 0, 2, 2, 3, 3));
}

TEST(Pixels, RisingDiagonalsAllRise) {
  PixelGrid grid = grid_of({"##"});
  grid.diagonals = Diagonals::rising;
  EXPECT_EQ(mesh_pixels(grid).mesh.triangles, (std::vector<Triangle>{{0, 2, 3}, {0, 3, 1}, {2, 4, 5}, {2, 5, 3}}));
}

TEST(Pixels, RefiningIsLikeDrawingFiner) {
  PixelGrid coarse = grid_of({"#.", ".#"});
  coarse.refine = 3;
  PixelGrid fine = grid_of({"###...", "###...", "###...", "...###", "...###", "...###"});
  fine.size = coarse.size;
  fine.center = coarse.center;
  const auto [mesh, pixels] = mesh_pixels(coarse);
  EXPECT_EQ(mesh.nodes, mesh_pixels(fine).mesh.nodes);
  EXPECT_EQ(mesh.triangles, mesh_pixels(fine).mesh.triangles);
  for (int t = 0; t < mesh.triangle_count(); ++t) {
    EXPECT_EQ(pixels[t], t < 18 ? 1 : 2);
    const Vec2 both = 0.5 * (triangle_centre(mesh, t) + triangle_centre(mesh, t ^ 1));
    EXPECT_LT(norm(pixel_centre(mesh, t) - both), 1e-15);
  }
}

TEST(Pixels, ASymmetricGridHasExactlySymmetricNodes) {
  PixelGrid grid = grid_of({"#######", "#######", "#######"});
  grid.size = {0.0137, 0.0071};
  grid.center = {};
  grid.refine = 3;
  const std::vector<Vec2> nodes = mesh_pixels(grid).mesh.nodes;
  for (std::size_t i = 0; i < nodes.size(); ++i) EXPECT_EQ(nodes[i], -nodes[nodes.size() - 1 - i]);
  EXPECT_EQ(nodes.back(), 0.5 * grid.size);
}

TEST(Pixels, ASparseGridMayHaveMoreNodeNumbersThanAnIntHolds) {
  PixelGrid grid = empty_grid(1000, 1000);
  grid.solid.back() = true;
  grid.refine = 50;
  const auto [mesh, pixels] = mesh_pixels(grid);
  EXPECT_EQ(mesh.node_count(), 51 * 51);
  EXPECT_EQ(mesh.nodes.back(), grid.size);
  EXPECT_EQ(pixels.front(), 999'999);
}

TEST(Mesh, MeasuresItsAreaCentroidAndEdges) {
  const Mesh mesh = drawn({"#.", "##"});
  EXPECT_DOUBLE_EQ(mesh_area(mesh), 3);
  EXPECT_LT(norm(centroid_of(mesh.nodes, mesh.triangles) - Vec2{5.0 / 6, 5.0 / 6}), 1e-15);

  const Mesh oblong{{{0, 0}, {3, 0}, {3, 1}, {0, 1}}, {{0, 1, 2}, {0, 2, 3}}};
  const auto [median, longest, total] = boundary_edge_lengths(oblong.nodes, find_boundary(oblong));
  EXPECT_THAT((std::vector{median, longest, total}), ElementsAre(2, 3, 8));
}

TEST(Mesh, TheNearestNodeIsTheLowestOfATieWhereverTheMeshIs) {
  for (const Placement& place : placements) {
    const NodeFinder finder(place(block(7, 3)).nodes);
    for (int ix = 0; ix < 7; ++ix) {
      EXPECT_EQ(finder.nearest_to(place(Vec2{ix + 0.5, 1.5})), 4 * ix + 1);
      EXPECT_EQ(finder.nearest_to(place(Vec2{ix + 0.50001, 1.50001})), 4 * ix + 6);
    }
  }
}

TEST(Mesh, FindsTheNearestOfScatteredNodesFromInsideAndOutside) {
  const auto scattered = [](int i, double size) { return size * Vec2{sin(1.0 * i * i), cos(7.0 * i)}; };
  std::vector<Vec2> nodes(200);
  for (int i = 0; i < 200; ++i) nodes[i] = scattered(i, 1);
  const NodeFinder finder(nodes);
  for (int i = 200; i < 500; ++i) {
    const Vec2 point = scattered(i, 1.5);
    const double found = norm(nodes[finder.nearest_to(point)] - point);
    for (const Vec2& node : nodes) ASSERT_LE(found, norm(node - point) + 1e-12) << i;
  }
}

TEST(Mesh, DescribesPlacesInHandyUnits) {
  EXPECT_EQ(describe_point({0.003, -0.0125}), "(3 mm, -12.5 mm)");
  EXPECT_EQ(describe_point({-1e-19, 2e-20}), "(0 mm, 0 mm)");
  EXPECT_EQ(describe_point({10.00025, 0.02}), "(10.00025 m, 0.02 m)");
  EXPECT_EQ(describe_length(0.1), "100 mm");
  EXPECT_EQ(describe_length(2.05e-6), "2.05 um");
  EXPECT_EQ(describe_length(1e300), "over 1e12 m");
}

TEST(Boundary, AnIslandTakesAreaFromItsOwnChamberAlone) {
  const Mesh mesh = drawn({"#########",    //
                           "#.......#",    //
                           "#.###.#.#",    //
                           "#.#.#...#",    //
                           "#.###...#",    //
                           "#.......#",    //
                           "#########"});  //
  const Boundary boundary = find_boundary(mesh);
  EXPECT_THAT(boundary.outline, ElementsAre(0));
  EXPECT_THAT(boundary.chambers, ElementsAre(ElementsAre(1, 2, 4), ElementsAre(3)));
  EXPECT_THAT(boundary.hinges, IsEmpty());
  EXPECT_NEAR(chamber_area(mesh, boundary, 0), 35 - 9 - 1, 1e-13);
  EXPECT_LT(norm(chamber_centre(mesh, boundary, 1) - Vec2{3.5, 3.5}), 1e-13);

  EXPECT_EQ(distance_to_mesh(mesh, boundary, {2.5, 2.5}), 0);
  EXPECT_NEAR(distance_to_mesh(mesh, boundary, {3.25, 3.5}), 0.25, 1e-13);
  EXPECT_NEAR(distance_to_mesh(mesh, boundary, {12, 11}), 5, 1e-13);
}

TEST(Boundary, HingesCloseAChamber) {
  const Mesh mesh = drawn({".#.", "#.#", ".#."});
  const Boundary boundary = find_boundary(mesh);
  ASSERT_EQ(boundary.loops.size(), 2U);
  EXPECT_THAT(boundary.hinges, ElementsAre(3, 4, 7, 8));
  EXPECT_EQ(boundary.loops[0].edges.count, 12);
  EXPECT_EQ(boundary.loops[0].hinge, 3);
  EXPECT_EQ(boundary.loops[1].hinge, 3);
  EXPECT_EQ(boundary.loops[1].chamber, 0);
}

/// Per pixel, the lowest pixel of its 4-connected void; -1 if it is solid or that void reaches the border.
std::vector<int> label_voids(const PixelGrid& grid) {
  const int count = grid.columns * grid.rows;
  std::vector<int> label(count);
  for (int i = 0; i < count; ++i) label[i] = grid.solid[i] ? -1 : i;
  for (int sweep = 0; sweep < count; ++sweep) {
    for (int i = 0; i < count; ++i) {
      const bool border = i < grid.rows || i >= count - grid.rows || i % grid.rows == 0 || (i + 1) % grid.rows == 0;
      if (border) label[i] = -1;
      if (label[i] < 0) continue;
      for (const int j : {i - 1, i + 1, i - grid.rows, i + grid.rows}) {
        if (!grid.solid[j]) label[i] = min(label[i], label[j]);
      }
    }
  }
  return label;
}

void expect_closed_loops(const Mesh& mesh, const Boundary& boundary) {
  std::set<Segment> sides;
  for (const auto& [a, b, c] : mesh.triangles) sides.insert({{a, b}, {b, c}, {c, a}});
  std::multiset<Segment> unpaired;
  for (const auto& [a, b] : sides) {
    if (sides.count({b, a}) == 0) unpaired.insert({a, b});
  }
  EXPECT_TRUE(unpaired == std::multiset<Segment>(boundary.edges.begin(), boundary.edges.end()));
  for (const auto& [edges, chamber, hinge] : boundary.loops) {
    for (int k = 0; k < edges.count; ++k) {
      EXPECT_EQ(boundary.edges[edges.first + k][1], boundary.edges[edges.first + (k + 1) % edges.count][0]);
    }
  }
}

TEST(Boundary, ChambersAreTheEnclosedVoidsOfRandomMasks) {
  int islands = 0;
  for (unsigned seed = 0; seed < 700; ++seed) {
    SCOPED_TRACE(seed);
    const PixelGrid grid = random_grid(seed);
    const Placement& place = placements[seed % placements.size()];
    const Mesh mesh = place(mesh_pixels(grid).mesh);
    const Boundary boundary = find_boundary(mesh);
    expect_closed_loops(mesh, boundary);

    const std::vector<int> label = label_voids(grid);
    std::vector<int> chamber_of_void(label.size());
    std::size_t voids = 0;
    for (int i = 0; i < static_cast<int>(label.size()); ++i) {
      const int ix = i / grid.rows;
      const Vec2 centre = place(Vec2{ix + 0.5, i % grid.rows + 0.5});
      if (label[i] == i) chamber_of_void[i] = static_cast<int>(voids++);
      const int chamber = label[i] < 0 ? -1 : chamber_of_void[label[i]];
      ASSERT_EQ(chamber_at(mesh, boundary, centre), chamber);
      EXPECT_EQ(distance_to_mesh(mesh, boundary, centre) == 0, grid.solid[i]);
      if (label[i] != i) continue;
      EXPECT_NEAR(chamber_area(mesh, boundary, chamber) / square(place.scale),
                  std::count(label.begin(), label.end(), i), 1e-7);
      islands += static_cast<int>(boundary.chambers[chamber].size()) - 1;
    }
    EXPECT_EQ(boundary.chambers.size(), voids);
  }
  EXPECT_GT(islands, 30);
}

using Table = std::vector<std::vector<double>>;

/// Floyd and Warshall's shortest paths between all nodes, in length or in edges.
Table shortest_paths(const Mesh& mesh, bool count_edges) {
  const int n = mesh.node_count();
  Table path(n, std::vector<double>(n, infinity));
  for (const Triangle& corners : mesh.triangles) {
    for (const int a : corners) {
      for (const int b : corners) path[a][b] = count_edges && a != b ? 1 : norm(mesh.nodes[a] - mesh.nodes[b]);
    }
  }
  for (int k = 0; k < n; ++k) {
    for (int a = 0; a < n; ++a) {
      for (int b = 0; b < n; ++b) path[a][b] = min(path[a][b], path[a][k] + path[k][b]);
    }
  }
  return path;
}

TEST(Exclusions, MatchAllShortestPathsWhereverTheMeshIs) {
  for (unsigned seed = 0; seed < 21; ++seed) {
    const Mesh mesh = seed == 0 ? block(9, 6) : mesh_pixels(random_grid(seed)).mesh;
    const Table length = shortest_paths(mesh, false);
    const Table edges = shortest_paths(mesh, true);
    const Placement& place = placements[seed % placements.size()];
    const Mesh placed = place(mesh);
    const Boundary boundary = find_boundary(placed);
    std::set<int> surface;
    for (const Segment& edge : boundary.edges) surface.insert(edge[0]);

    // Many paths are exactly as long as the middle three reaches, and the last ones span the mesh.
    for (const double reach : {0.0, 3.0, 2 + sqrt(2.0), 5.0, 12.5, 100.0}) {
      const Lists<int> excluded = contact_exclusions(placed, boundary, reach * place.scale);
      for (int a = 0; a < mesh.node_count(); ++a) {
        std::vector<int> expected;
        for (const int b : surface) {
          if (surface.count(a) == 1 && (edges[a][b] <= 2 || length[a][b] < reach - 1e-3)) expected.push_back(b);
        }
        ASSERT_EQ(std::vector<int>(excluded[a].begin(), excluded[a].end()), expected)
            << "seed " << seed << ", reach " << reach << ", node " << a;
      }
    }
  }
}

}  // namespace
}  // namespace pliant::core
