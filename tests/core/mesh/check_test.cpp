// Mesh defects and warnings.

#include "mesh/check.hpp"

#include <gmock/gmock.h>

#include <utility>

#include "core/mesh/drawings.hpp"
#include "core/mesh/messages.hpp"
#include "pliant/error.hpp"

namespace pliant::core {
namespace {

std::string defect_of(Mesh mesh) {
  try {
    check_mesh(mesh, "mesh");
  } catch (const InputError& error) {
    EXPECT_EQ(error.path(), "mesh");
    return error.what();
  }
  return "";
}

void expect_defect_anywhere(const Mesh& mesh, const std::string& part) {
  for (const Placement& place : placements) expect_says(defect_of(place(mesh)), part);
}

const std::vector<Vec2> unit_square{{0, 0}, {1, 0}, {1, 1}, {0, 1}};

TEST(CheckMesh, AcceptsRandomMasksInMixedWindingAndOrientsThem) {
  for (unsigned seed = 0; seed < 210; ++seed) {
    const Mesh sound = placements[seed % placements.size()](mesh_pixels(random_grid(seed)).mesh);
    Mesh mesh = sound;
    for (std::size_t t = 0; t < mesh.triangles.size(); t += 1 + seed % 3) {
      std::swap(mesh.triangles[t][1], mesh.triangles[t][2]);
    }
    ASSERT_NO_THROW(check_mesh(mesh, "")) << seed;
    EXPECT_EQ(mesh.triangles, sound.triangles);
  }
}

TEST(CheckMesh, NamesMalformedArrays) {
  expect_says(defect_of({}), "no vertices");
  expect_says(defect_of({unit_square, {}}), "no triangles");
  expect_says(defect_of({{{0, 0}, {1, not_a_number()}, {0, 1}}, {{0, 1, 2}}}), "vertex 1 is not finite");
  expect_says(defect_of({{{0, 0}, {1, 0}, {0, 1e200}}, {{0, 1, 2}}}), "vertex 2 is too far");
  expect_says(defect_of({unit_square, {{0, 1, 2}, {0, 2, -1}}}), "triangle 1 uses vertex -1, which is out of range");
  expect_says(defect_of({unit_square, {{1, 2, 3}, {1, 3, 4}}}), "subtract 1");
  expect_says(defect_of({unit_square, {{0, 1, 2}, {3, 2, 3}}}), "triangle 1 repeats vertex 3");
  expect_says(defect_of({unit_square, {{0, 1, 2}}}), "vertex 3 at (0 m, 1 m) is unused");
}

TEST(CheckMesh, NamesBadlyJoinedTriangles) {
  expect_defect_anywhere({unit_square, {{0, 1, 2}, {0, 2, 3}, {2, 1, 0}}}, "triangles 0 and 2 are duplicates");
  expect_defect_anywhere({{{0, 0}, {0.3, 0.1}, {0.9, 0.3}}, {{0, 1, 2}}}, "has zero area: its vertices 0, 1 and 2");
  expect_defect_anywhere({{{1, 1}, {1, 1}, {1, 1}}, {{0, 1, 2}}}, "has zero area");
  expect_defect_anywhere({{{0, 0}, {1, 0}, {0, 1}, {0, -1}, {1, 2}}, {{0, 1, 2}, {0, 1, 3}, {0, 1, 4}}},
                         "triangles 0, 1 and 2 all share the edge between vertices 0 and 1");
  expect_defect_anywhere({unit_square, {{0, 1, 2}, {1, 0, 3}}}, "folds over itself: triangles 0 and 1");
}

TEST(CheckMesh, FindsCracksEvenWhereAFileRoundedThem) {
  for (const double gap : {0.0, 1e-12, 1e-6}) {
    expect_defect_anywhere({{{0, 0}, {1, 0}, {1, 1}, {0, 1}, {1 - gap, 1}}, {{0, 1, 2}, {0, 4, 3}}},
                           "vertices 2 and 4 are coincident");
    expect_defect_anywhere({{{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0.5 - gap, 0.5}}, {{0, 1, 2}, {0, 4, 3}, {4, 2, 3}}},
                           "lies on the edge between vertices 2 and 0");
  }
  expect_defect_anywhere(joined(block(1, 1), Placement{{1, 1}}(block(1, 1))), "vertices 3 and 4 are coincident");
}

TEST(CheckMesh, AcceptsANarrowSlitAndASliver) {
  expect_says(defect_of(joined(block(2, 2), Placement{{2, 0.5}}(block(2, 2)))), "crack");
  EXPECT_EQ(defect_of(joined(block(2, 2), Placement{{2.001, 0.5}}(block(2, 2)))), "");
  EXPECT_EQ(defect_of({{{0, 0}, {1, 0}, {0.5, 1e-7}}, {{0, 1, 2}}}), "");
}

TEST(CheckMesh, FindsOverlapsThatNoSharedEdgeShows) {
  expect_defect_anywhere(joined(block(2, 2), Placement{{1.5, 0.5}}(block(2, 2))), "the outline crosses itself");
  expect_defect_anywhere(joined(block(3, 3), Placement{{1, 1}}(block(1, 1))), "overlaps another part");
  // A small triangle within a large one, whose corner it shares.
  expect_defect_anywhere({{{0, 0}, {9, 0}, {0, 9}, {2, 1}, {1, 2}}, {{0, 1, 2}, {0, 3, 4}}}, "crosses itself");

  Mesh spiral{{{0, 0}, {1, 0}}, {}};  // a fan of more than a full turn
  for (int k = 1; k <= 8; ++k) {
    spiral.nodes.push_back(Placement{{}, 1.0 * k, 1 + 0.1 * k}(Vec2{1, 0}));
    spiral.triangles.push_back({0, k, k + 1});
  }
  expect_defect_anywhere(spiral, "crosses itself");
}

TEST(CheckMesh, ASpeckOverlapsExactlyTheSolidPixelsOfRandomMasks) {
  for (unsigned seed = 0; seed < 14; ++seed) {
    const PixelGrid grid = random_grid(seed);
    const Mesh mesh = mesh_pixels(grid).mesh;
    for (int ix = 0; ix < grid.columns; ++ix) {
      for (int iy = 0; iy < grid.rows; ++iy) {
        const Mesh speck = Placement{{ix + 0.25, iy + 0.25}, 0, 0.5}(block(1, 1));
        const std::string defect = defect_of(placements[seed % placements.size()](joined(mesh, speck)));
        ASSERT_EQ(!defect.empty(), grid.solid[ix * grid.rows + iy]) << seed << ": " << defect;
      }
    }
  }
}

TEST(MeshWarnings, NameSliversAndUnevenSizes) {
  EXPECT_TRUE(quality_warnings(block(5, 5)).empty());
  const std::vector<std::string> sliver =
      quality_warnings({{{0, 0}, {2, 0}, {1, 1}, {1, -0.06}}, {{0, 1, 2}, {0, 3, 1}}});
  ASSERT_EQ(sliver.size(), 1U);
  expect_says(sliver[0], "triangle 1 at (1 m, -0.02 m) is a sliver");

  const auto beside = [](double scale) { return joined(block(1, 1), Placement{{2, 0}, 0, scale}(block(1, 1))); };
  for (const Placement& place : placements) EXPECT_TRUE(quality_warnings(place(beside(0.1))).empty());
  const std::vector<std::string> uneven = quality_warnings(beside(0.09));
  ASSERT_EQ(uneven.size(), 1U);
  expect_says(uneven[0], "more than 10 : 1, from 90 mm (triangle 2");
}

TEST(MeshWarnings, CountTheElementsThroughABeamABlockAndARing) {
  const auto across = [](const Mesh& mesh) { return elements_across(mesh, find_boundary(mesh)); };
  EXPECT_NEAR(across(block(40, 8)), 8, 1e-9);
  EXPECT_NEAR(across(block(5, 5)), 5, 1e-6);
  EXPECT_NEAR(across(drawn({"#####", "#...#", "#...#", "#####"})), 1, 1e-9);
}

TEST(MeshWarnings, SayWhenABodyIsTooCoarseToBend) {
  const auto warning = [](const Mesh& mesh, bool pixels) {
    return coarseness_warning(mesh, find_boundary(mesh), pixels);
  };
  expect_says(warning(block(20, 2), true), "only about 2 elements through");
  expect_says(warning(block(20, 1), true), "\"refine\"");
  expect_says(warning(block(20, 1), false), "more finely");
  PixelGrid ring = grid_of({"###", "#.#", "###"});
  ring.refine = 2;
  expect_says(warning(mesh_pixels(ring).mesh, true), "only about 2 elements through");
  ring.refine = 3;
  EXPECT_EQ(warning(mesh_pixels(ring).mesh, true), "");
  for (const Placement& place : placements) {
    expect_says(warning(place(block(3, 3)), true), "only about 3 elements through");
    EXPECT_EQ(warning(place(block(20, 4)), true), "");
  }
}

}  // namespace
}  // namespace pliant::core
