#include "files/mesh_file.hpp"

#include "core/files/memory_files.hpp"
#include "core/mesh/messages.hpp"
#include "files/cursor.hpp"

namespace pliant::core {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

// Each file has the same house: a 2 × 1 quadrilateral under a triangular roof, with groups "floor" and "roof".

const std::string gmsh2 = R"($MeshFormat
2.2 0 8
$EndMeshFormat
$PhysicalNames
2
1 7 "floor"
2 7 "roof"
$EndPhysicalNames
$Nodes
5
10 0 0 0
20 2 0 0
50 2 1 0
40 0 1 0
30 1 2.0e0 0
$EndNodes
$Elements
4
1 1 2 7 1 10 20
2 3 2 1 1 10 20 50 40
3 2 2 1 2 40 50 30
4 2 2 7 2 40 50 30
$EndElements
$NodeData
anything
$EndNodeData
)";

const std::string gmsh4_head = "$PhysicalNames\n2\n1 7 \"floor\"\n2 7 \"roof\"\n$EndPhysicalNames\n$Entities\n";
const std::string gmsh4 = "$MeshFormat\n4.1 0 8\n$EndMeshFormat\n" + gmsh4_head + R"(0 1 2 0
1 0 0 0 2 0 0 1 -7 2 1 -2
1 0 0 0 2 1 0 0 1 1
2 0 1 0 2 2 0 1 7 0
$EndEntities
$Nodes
2 5 1 5
1 1 1 2
1
2
0 0 0 0.0
2 0 0 1.0
2 1 0 3
3
4
5
2 1 0
0 1 0
1 2 0
$EndNodes
$Elements
3 3 1 3
1 1 1 1
1 1 2
2 1 3 1
2 1 2 3 4
2 2 2 1
3 4 3 5
$EndElements
)";

const std::string gmsh1 = R"($NOD
5
10 0 0 0
20 2 0 0
50 2 1 0
40 0 1 0
30 1 2 0
$ENDNOD
$ELM
4
1 1 7 1 2 10 20
2 3 1 1 4 10 20 50 40
3 2 1 2 3 40 50 30
4 2 7 2 3 40 50 30
$ENDELM
)";

const std::string obj_house = R"(# a house
mtllib house.mtl
v 0 0 0
v 2 0 0
v 2 1 0 0.5 0.5 0.5
v 0 1
v 1 2 0
vn 0 0 1
f 1/1/1 2/2/1 \
  3//1 4
g floor
l 1 2
g roof
f -2 -3 -1 # on top
)";

std::string binary_gmsh2(bool big) {
  const auto ints = [&](std::initializer_list<int> values) { return packed(values, big); };
  const auto node = [&](int tag, double x, double y) { return ints({tag}) + packed({x, y, 0.0}, big); };
  return "$MeshFormat\n2.2 1 8\n" + ints({1}) + "\n$EndMeshFormat\n$PhysicalNames\n2\n1 7 \"floor\"\n2 7 \"roof\"\n" +
         "$EndPhysicalNames\n$Nodes\n5\n" + node(10, 0, 0) + node(2, 2, 0) + node(3, 2, 1) + node(4, 0, 1) +
         node(5, 1, 2) + "\n$EndNodes\n$Elements\n3\n" + ints({1, 1, 2, 1, 7, 1, 10, 2}) +
         ints({3, 1, 0, 2, 10, 2, 3, 4}) + ints({2, 1, 1, 3, 7, 4, 3, 5}) + "\n$EndElements\n";
}

std::string binary_gmsh4() {
  const auto ints = [](std::initializer_list<int> values) { return packed(values); };
  const auto sizes = [](std::initializer_list<std::int64_t> values) { return packed(values); };
  const auto entity = [&](int tag) {
    return ints({tag}) + std::string(48, '\0') + sizes({1}) + ints({7}) + sizes({0});
  };
  return "$MeshFormat\n4.1 1 8\n" + ints({1}) + "\n$EndMeshFormat\n" + gmsh4_head + sizes({0, 1, 1, 0}) + entity(1) +
         entity(2) + "\n$EndEntities\n$Nodes\n" + sizes({1, 5, 1, 5}) + ints({2, 1, 0}) + sizes({5, 1, 2, 3, 4, 5}) +
         packed<double>({0, 0, 0, 2, 0, 0, 2, 1, 0, 0, 1, 0, 1, 2, 0}) + "\n$EndNodes\n$Elements\n" +
         sizes({3, 3, 1, 3}) + ints({1, 1, 1}) + sizes({1, 1, 1, 2}) + ints({2, 1, 3}) + sizes({1, 2, 1, 2, 3, 4}) +
         ints({2, 2, 2}) + sizes({1, 3, 4, 3, 5}) + "\n$EndElements\n";
}

struct ReadMesh : MeshFile {
  Notes notes;
};

ReadMesh mesh_in(const std::string& name, const std::string& bytes, const FileMap& others = {}) {
  Notes notes;
  MeshFile file = read_mesh_file({name, bytes}, open_from(others), notes);
  return {std::move(file), notes};
}

std::string mesh_error(const std::string& name, const std::string& bytes, const FileMap& others = {}) {
  return complaint_of([&] { mesh_in(name, bytes, others); });
}

const FileMap houses = {{"2.msh", gmsh2},
                        {"4.msh", gmsh4},
                        {"little.msh", binary_gmsh2(false)},
                        {"big.MSH", binary_gmsh2(true)},
                        {"binary 4", binary_gmsh4()},
                        {"windows.msh", as_utf16(gmsh4)},
                        {"marked.msh", "\xef\xbb\xbf\n" + replaced(gmsh2, "\n", " \r\n")},
                        {"a.obj", obj_house},
                        {"mac.obj", replaced(obj_house, "\n", "\r")},
                        {"windows.obj", as_utf16(obj_house)}};

TEST(MeshFiles, OfEveryFormatGiveTheSameMeshAndGroups) {
  for (const auto& [name, bytes] : houses) {
    SCOPED_TRACE(name);
    ReadMesh house = mesh_in(name, bytes);
    EXPECT_THAT(house.mesh.nodes, ElementsAre(Vec2{0, 0}, Vec2{2, 0}, Vec2{2, 1}, Vec2{0, 1}, Vec2{1, 2}));
    EXPECT_EQ(house.mesh.triangle_count(), 3);
    EXPECT_EQ(mesh_area(house.mesh), 3);
    EXPECT_THAT(house.groups["floor"].nodes, ElementsAre(0, 1));
    EXPECT_THAT(house.groups["floor"].elements, IsEmpty());
    EXPECT_THAT(house.groups["roof"].elements, ElementsAre(2));
    EXPECT_THAT(house.notes, IsEmpty());
  }
}

TEST(MeshFiles, GroupsWithNoNameGoByTheirNumbers) {
  EXPECT_THAT(mesh_in("a.msh", gmsh2).groups["1"].elements, ElementsAre(0, 1, 2));
  ReadMesh clashing = mesh_in("a.msh", replaced(gmsh2, "2\n1 7 \"floor\"\n2 7 \"roof\"", "0"));
  EXPECT_THAT(clashing.groups["curve 7"].nodes, ElementsAre(0, 1));
  EXPECT_THAT(clashing.groups["surface 7"].elements, ElementsAre(2));
}

TEST(MeshFiles, OfGmshsFirstVersionAreRead) {
  for (const std::string& bytes : {gmsh1, as_utf16(gmsh1)}) {
    ReadMesh house = mesh_in("a.msh", bytes);
    EXPECT_EQ(house.mesh.triangles, mesh_in("a.msh", gmsh2).mesh.triangles);
    EXPECT_EQ(mesh_area(house.mesh), 3);
    EXPECT_THAT(house.groups["curve 7"].nodes, ElementsAre(0, 1));
    EXPECT_THAT(house.groups["surface 7"].elements, ElementsAre(2));
  }
  expect_says(mesh_error("a.msh", replaced(gmsh1, "1 2 3 40", "1 2 4 40")), "line 13: an element of type 2 has 3");
  expect_says(mesh_error("a.msh", gmsh1.substr(0, gmsh1.find("$ELM"))), "the file ends with no $ELM");
}

TEST(MeshFiles, OfTriangleCountFromZeroOrOne) {
  const FileMap pairs = {{"0.node", "# made by hand\n4 2 1 1\n0 0 0 9.5 5\n1 1 0 9.5 5\n2 1 1 0 0\n3 0 1 0 0 # last\n"},
                         {"0.ele", "2 3 1\n0 0 1 2 -1\n\n1 0 3 2 2.0\n"},
                         {"1.node", "4 2 0 1\n1 0 0 5\n2 1 0 5\n3 1 1 0\n4 0 1 0"},
                         {"1.ele", "2 3 1\n1 1 2 3 -1\n2 1 4 3 2"}};
  for (const auto& [name, bytes] : pairs) {
    ReadMesh unit_square = mesh_in(name, bytes, pairs);
    EXPECT_THAT(unit_square.mesh.triangles, ElementsAre(Triangle{0, 1, 2}, Triangle{0, 2, 3})) << name;
    EXPECT_THAT(unit_square.groups["boundary 5"].nodes, ElementsAre(0, 1));
    EXPECT_THAT(unit_square.groups["region 2"].elements, ElementsAre(1));
  }
  expect_says(mesh_error("1.node", pairs.at("1.node")), R"(the other is "1.ele": no such file)");
  expect_says(mesh_error("1.node", pairs.at("1.node"), {{"1.ele", pairs.at("0.ele")}}),
              R"("1.ele": line 2: there is no vertex 0)");
  expect_says(mesh_error("1.ele", "1 3\n1 1 2 3\n2 1 3 4\n", pairs), "line 3: there are more lines than the 1");
  expect_says(mesh_error("1.ele", "1 4\n1 1 2 3 4\n", pairs), "this is a 3D mesh");
}

TEST(MeshFiles, SixNodeTrianglesGiveTheirCorners) {
  const FileMap nodes = {{"a.node", "6 2\n1 .5 -.1\n2 0 0\n3 1 0\n4 0 1\n5 .5 .5\n6 0 .5\n"}};
  const ReadMesh corner = mesh_in("a.ele", "1 6\n1 2 3 4 5 6 1\n", nodes);
  EXPECT_THAT(corner.mesh.nodes, ElementsAre(Vec2{0, 0}, Vec2{1, 0}, Vec2{0, 1}));
  EXPECT_THAT(corner.notes, ElementsAre(testing::HasSubstr("corners of its higher-order elements")));
}

TEST(MeshFiles, ConcavePolygonsAreCutInside) {
  // The dart's shorter diagonal is outside it.
  EXPECT_EQ(mesh_area(mesh_in("a.obj", "v 0 0\nv 1 -1\nv 0 9\nv -1 -1\nf 1 2 3 4").mesh), 9);
  EXPECT_EQ(mesh_area(mesh_in("a.obj", "v 0 0\nv 0 2\nv 1 2\nv 1 1\nv 2 1\nv 2 0\nv 1 0\nf 1 2 3 4 5 6 7").mesh), 3);
}

TEST(MeshFiles, LoseAConstantCoordinateAndUnusedVerticesWithANote) {
  const ReadMesh raised = mesh_in("a.obj", "v 9 9 9\nv 0 0 5\nv 1 0 5\nv 0 1 5\nf 2 3 4\n");
  EXPECT_THAT(raised.mesh.nodes, ElementsAre(Vec2{0, 0}, Vec2{1, 0}, Vec2{0, 1}));
  EXPECT_THAT(raised.notes, ElementsAre("dropped z, which is 5 everywhere.", testing::HasSubstr("1 unused vertex")));
  // As Blender exports a shape on its ground plane.
  EXPECT_THAT(mesh_in("a.obj", "v 0 0 0\nv 1 0 0\nv 0 0 -2\nf 1 2 3").mesh.nodes,
              ElementsAre(Vec2{0, 0}, Vec2{1, 0}, Vec2{0, 2}));
}

TEST(MeshFiles, AreFlatInAnyPlaneAndToSixDecimals) {
  EXPECT_THAT(mesh_in("a.obj", "v 0 0 0\nv .1 0.000000 0\nv .1 -0.000000 -.1\nv 0 0.000001 -.1\nf 1 2 3 4").mesh.nodes,
              ElementsAre(Vec2{0, 0}, Vec2{0.1, 0}, Vec2{0.1, 0.1}, Vec2{0, 0.1}));
  // A strip of 30 by 5 mm, in each format. Its two triangles are wound in opposite ways.
  using Corners = std::array<std::string, 4>;
  for (const auto& [a, b, c, d] :
       {Corners{"0 0 0", ".03 0 .000001", ".03 .005 0", "0 .005 -.000001"},
        Corners{"2 0 0", "2.000001 .03 0", "2 .03 .005", "2 0 .005"},
        Corners{"0 0 0", ".03 0 0", ".03 .003536 .003536", "0 .003536 .003536"},
        Corners{"1 1 1", "1.01 1.02 1.02", "1.013333 1.021667 1.016667", "1.003333 1.001667 .996667"}}) {
    const std::string nodes = "1 " + a + "\n2 " + b + "\n3 " + c + "\n4 " + d + "\n";
    const FileMap strips = {
        {"a.obj", "v " + a + "\nv " + b + "\nv " + c + "\nv " + d + "\nf 1 2 3\nf 1 4 3\n"},
        {"a.msh", "$NOD\n4\n" + nodes + "$ENDNOD\n$ELM\n2\n1 2 0 1 3 1 2 3\n2 2 0 1 3 1 4 3\n$ENDELM\n"},
        {"a.node", "4 3\n" + nodes},
        {"a.ele", "2 3\n1 1 2 3\n2 1 4 3\n"}};
    for (const auto& [name, bytes] : strips) {
      const Mesh strip = mesh_in(name, bytes, strips).mesh;
      EXPECT_NEAR(norm(strip.nodes[1] - strip.nodes[0]), 0.03, 2e-6) << bytes;
      EXPECT_NEAR(norm(strip.nodes[2] - strip.nodes[1]), 0.005, 2e-6) << bytes;
      EXPECT_NEAR(mesh_area(strip), 1.5e-4, 1e-7) << bytes;
    }
  }
  // It is thin along both y and z, but has its width in neither.
  const ReadMesh slender = mesh_in("a.obj", "v 0 0 0\nv 9000 0 0\nv 9000 4 3\nf 1 2 3");
  EXPECT_NEAR(slender.mesh.nodes[2].y, 5, 1e-12);
  EXPECT_THAT(slender.notes, ElementsAre(testing::HasSubstr("tilted")));
  expect_says(mesh_error("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1e-4\nf 1 2 3\nf 1 2 4\nf 2 3 4\nf 1 3 4"),
              "a thin solid");
}

TEST(MeshFiles, MistakesHaveTheirFilePlaceAndCause) {
  const auto fault = [](const std::string& from, const std::string& to) {
    return mesh_error("a.msh", replaced(gmsh2, from, to));
  };
  expect_says(fault("2.0e0", "2,5"),
              R"("a.msh": line 15: expected a node's y, but found "2,5". Numbers have a decimal point)");
  expect_says(fault("2.0e0", "nan"), "line 15: expected a node's y");
  expect_says(fault("2.0e0 0", "2 1"), "this is a 3D mesh: it is 2 long, and 0.");
  expect_says(fault("2 3 2 1", "2 4 2 1"), "line 20: this is a 3D mesh");
  expect_says(fault("10 20 50 40", "10 20 50 41"), "line 20: there is no vertex 41");
  expect_says(fault("30 1 2.0e0", "20 1 2"), "two vertices have the number 20");
  expect_says(fault("2.0e0", "0.5"), R"("a.msh": the mesh folds over itself)");
  expect_says(fault("2.2 0 8", "4 0 8"), "line 2: this is version 4 of");
  expect_says(fault("2.2 0 8", "2.2 1 8"), "says that the file is binary");
  expect_says(fault("$Nodes\n5", "$Nodes\n4"), "line 15: expected $EndNodes");
  expect_says(mesh_error("a.msh", ""), "the file is empty");
  expect_says(mesh_error("a.msh", obj_house), "does not start as a Gmsh mesh");
  expect_says(mesh_error("a.obj", gmsh2), "the name ends in .obj, but this is a Gmsh mesh");
  for (const char* face : {"F -2", "f\u00a0-2", "ｆ -2", "f-2", "\ufefff -2"})
    expect_says(mesh_error("a.obj", replaced(obj_house, "f -2", face)), "is no keyword");
  expect_says(mesh_error("a.obj", "Dear reader,\n"), "this is no OBJ mesh");
  expect_says(mesh_error("a.obj", std::string("L\1d\0", 4)), "offset 3: this is not a text file");
  expect_says(mesh_error("a.stl", "solid"), "a 3D model");
  expect_says(mesh_error("a.csv", "1,1"), "this is a mask, not a mesh");
}

TEST(MeshFiles, NoCountIsTrusted) {
  const std::string huge = "9000000000000000000";
  expect_says(mesh_error("a.msh", replaced(gmsh2, "$Nodes\n5", "$Nodes\n" + huge)),
              "line 16: expected a node's number");
  expect_says(mesh_error("a.msh", replaced(gmsh4, "1 1 1 2\n1", "1 1 1 " + huge + "\n1")), "expected a node's number");
  expect_says(mesh_error("a.msh", replaced(binary_gmsh2(false), "$Nodes\n5", "$Nodes\n" + huge)), "offset ");
  expect_says(mesh_error("a.node", huge + " 2\n1 0 0\n", {{"a.ele", "1"}}), "line 2: the file ends");
}

TEST(MeshFiles, CutOrDamagedAnywhereAreRefusedOrSound) {
  for (const auto& [name, bytes] : houses) {
    if (name.starts_with("windows")) continue;
    for (std::size_t at = 0; at < bytes.size(); ++at) {
      const std::string fault = mesh_error(name, bytes.substr(0, at));
      if (const std::size_t end = bytes.find("$EndElements"); end != bytes.npos && at < end + 12) {
        expect_says(fault, '"' + name + "\": ");
      }
      std::string damaged = bytes;
      damaged[at] = "9-\xff\x7f"[at % 4];
      complaint_of([&, file = name] { EXPECT_GT(mesh_area(mesh_in(file, damaged).mesh), 0); });
    }
  }
}

TEST(FileNumbers, AreRoundedAsTheCompilerRoundsThem) {
  EXPECT_EQ(parse_number("0.1234567890123456789"), 0.1234567890123456789);
  EXPECT_EQ(parse_number("-1.5D-03"), -1.5e-3);
  EXPECT_EQ(parse_number("+.5E+1"), 5);
  for (const char* other : {"", "-", ".", "1e", "1.2.3", "1e999", "0x10", "inf", "1 "})
    EXPECT_FALSE(parse_number(other)) << other;
}

}  // namespace
}  // namespace pliant::core
