#include "files/inline.hpp"

#include "core/files/memory_files.hpp"
#include "core/mesh/messages.hpp"
#include "files/starter.hpp"
#include "files/to_mesh.hpp"
#include "pliant/simulation.hpp"

namespace pliant::core {
namespace {

const FileMap drawings = {{"ring.txt", "......\n.LLLL.\n.#..#.\n.####.\n"},
                          {"wedge.obj", "v 0 0\nv 40 0\nv 40 9\nv 0 9\nf 1 2 3\ng top\nf 1 3 4\ng base\nl 1 2\n"}};

Scene with_drawings(const std::string& changes, const std::string& body) {
  return with_files(block(changes, body), open_from(drawings));
}
std::string ring_image(const std::string& more = "") {
  return "'pixels': {'grid': null, 'image': 'ring.txt'" + more + "}";
}
std::string wedge_mesh(const std::string& more = "") {
  return "'pixels': null, 'mesh': {'file': 'wedge.obj'" + more + "}";
}

std::string final_hash(const Scene& scene) {
  Simulation simulation(scene);
  simulation.run();
  return simulation.state_hash();
}

TEST(SceneFiles, AreReadOnlyOnRequest) {
  Scene scene = block("", ring_image(", 'invert': false, 'x-note': 1"));
  expect_says(complaint_of([&] { compile(scene); }), "came without its files");
  const Scene before = scene;
  EXPECT_NE(complaint_of([&] { scene.read_files([](const std::string&) { return std::string(); }); }), "");
  EXPECT_EQ(scene.to_json(), before.to_json());

  scene.read_files([](const std::string& name) { return drawings.at(name); });
  EXPECT_EQ(
      scene.to_json(),
      block("", "'pixels': {'grid': null, 'rows': ['......', '.LLLL.', '.#..#.', '.####.'], 'x-note': 1}").to_json());
  expect_says(before.to_json(), "ring.txt");
}

TEST(SceneFiles, GiveGroupsToSelect) {
  const auto selecting = [](const std::string& nodes, const std::string& elements) {
    return compile(with_drawings(
                       "'actuators': [{'name': 'h', 'type': 'hold', 'body': 'b', 'nodes': {'group': '" + nodes +
                           "'}}, {'name': 'a', 'type': 'active', 'body': 'b', 'stretch': 1, 'elements': {'group': '" +
                           elements + "'}}]",
                       wedge_mesh(", 'scale': '1 mm'")))
        .layout;
  };
  EXPECT_THAT(selecting("base", "top").actuators[0].nodes, testing::ElementsAre(0, 1));
  EXPECT_THAT(selecting("top", "top").actuators[0].nodes, testing::ElementsAre(0, 2, 3));
  EXPECT_THAT(selecting("top", "top").actuators[1].elements, testing::ElementsAre(1));
  expect_says(complaint_of([&] { selecting("bsae", "top"); }),
              R"(nodes.group: "b" has no group "bsae". Did you mean "base"?)");
  expect_says(complaint_of([&] { selecting("top", "base"); }), "has no elements");
}

TEST(SceneFiles, WarnThroughTheLayout) {
  const auto warnings = [](const std::string& body) {
    return testing::PrintToString(compile(with_drawings("", body)).layout.warnings);
  };
  expect_says(warnings(wedge_mesh()), "40 m long. Are these millimetres?");
  expect_says(warnings(ring_image(", 'size': [60, 40]")), "pixels.size: the body is 60 m long");
  expect_says(warnings(ring_image(", 'columns': 3")), "resampling to 3 columns opens");
  EXPECT_THAT(with_drawings("", wedge_mesh(", 'scale': 1")).file_warnings(), testing::IsEmpty());
}

TEST(SceneFiles, MistakesHaveTheirPlace) {
  const auto fault = [](const std::string& body) {
    return complaint_of([&] { compile(with_drawings("'parameters': {'n': 3}", body)); });
  };
  expect_says(fault(ring_image(", 'image': 'none.png'")), R"(bodies[0].pixels.image: "none.png": no such file.)");
  expect_says(fault(ring_image(", 'image': 'wedge.obj'")), "this is a mesh, not a mask");
  expect_says(fault(ring_image(", 'image': 4")), "pixels.image: must be text");
  expect_says(fault(ring_image(", 'grid': [1, 1]")), "Keep only one");
  expect_says(fault(ring_image(", 'columns': '2 * n'")), "pixels.columns: is used once");
  expect_says(fault(ring_image(", 'columns': 2000000")), "the limit is 64,000,000");
  expect_says(fault(ring_image(", 'threshold': 128")), "pixels.threshold: must be above 0 and at most 1");
  expect_says(fault(ring_image(", 'paints': {'L': 'red'}")), "paints.L: must be a colour");
  expect_says(fault(ring_image(", 'colums': 3")), R"(Did you mean "columns"?)");
  expect_says(fault("'pixels': {'invert': true}"), "pixels.invert: needs \"image\"");
  expect_says(fault(wedge_mesh(", 'triangles': []")), R"(needs "vertices")");
}

TEST(Starters, StandOnTheGroundAndInflateTheirChambers) {
  const OpenFile open = open_from(drawings);
  for (const auto& [name, area, actuators] :
       {std::tuple("ring.txt", 10 * 0.015 * 0.015, 1U), {"wedge.obj", 0.06 * 0.0135, 0U}}) {
    const Starter inlined = make_starter(open(name), open, {.width = 0.06});
    Simulation simulation(inlined.scene);
    EXPECT_NEAR(simulation.layout().bodies[0].area, area, 1e-12);
    EXPECT_EQ(simulation.layout().actuators.size(), actuators);
    EXPECT_NEAR(simulation.positions("body").col(1).minCoeff() - simulation.collider_position("ground").y(),
                simulation.layout().dhat, 1e-3 * simulation.layout().dhat);
    const Scene naming = make_starter(open(name), open, {.width = 0.06, .reference = name}).scene;
    EXPECT_EQ(with_files(naming, open).to_json(), inlined.scene.to_json());
  }
}

TEST(Starters, GiveTheBodyTheWidthWhateverItsMargins) {
  const File file{"a.txt", ".........\n.....###.\n.....###.\n.........\n.........\n.........\n"};
  const auto expect_size = [&](const StarterOptions& options, double width, double height) {
    const Starter starter = make_starter(file, {}, options);
    Bounds body;
    Scene aloft = starter.scene;  // or its underside is set back
    aloft.set_json("colliders", "[]");
    const Layout layout = compile(aloft).layout;
    for (const auto& [x, y] : layout.bodies[0].nodes) body.add({x, y});
    EXPECT_NEAR(body.high.x - body.low.x, width, 1e-6);
    EXPECT_NEAR(body.high.y - body.low.y, height, 1e-6);
    EXPECT_LT(norm(starter.bounds.low - body.low) + norm(starter.bounds.high - body.high), 1e-6);
  };
  expect_size({.width = 0.08}, 0.08, 0.08 * 2 / 3);
  expect_size({.columns = 18, .width = 0.08}, 0.08, 0.08 * 2 / 3);
  expect_size({.columns = 18, .scale = 0.002}, 0.006, 0.004);
  expect_size({}, 0.1, 0.1 * 2 / 3);
}

TEST(Starters, TakeALengthInAnyUnitOfLengthAndNoOther) {
  for (const char* text : {"3 cm", "30mm", "0.03", "3e-2 m", " 30000 µm ", "３ｃｍ", "30㎜", "2 * 15 mm"})
    EXPECT_EQ(read_length(text), 0.03) << text;
  for (const char* text : {"3 kPa", "3 ms", "3°", "5 %"})
    expect_says(complaint_of([&] { read_length(text); }), "this takes a length");
  for (const char* text : {"", "wide", "0", "-3 mm", "1 / 0", "t * 2"})
    EXPECT_THROW(read_length(text), InputError) << text;
}

TEST(Starters, TakeFewColumnsButKeepThinWalls) {
  // At the 70 columns that would be quick, the wall of 2 pixels round the chamber would vanish.
  std::string rows;
  for (int y = 0; y < 300; ++y)
    rows += y >= 2 && y < 60 ? std::string(100, '#') + std::string(100, '.') + std::string(100, '#') + '\n'
                             : std::string(300, '#') + '\n';
  const Starter starter = make_starter({"a.txt", rows}, {}, {});
  EXPECT_EQ(starter.chambers, 1);
  EXPECT_LT(starter.elements, 20'000);
  EXPECT_THAT(starter.notes, testing::IsEmpty());
}

TEST(PixelsAsAMesh, RunToTheSameBits) {
  const Scene scene = block(
      "'duration': 0.01, 'gravity': [0, -9], 'parameters': {'w': '5 mm'}, 'materials': {'hard': {'E': 4e6}},"
      "'colliders': [{'name': 'g', 'shape': 'ground', 'height': '-0.6 mm'}],"
      "'actuators': [{'name': 'h', 'type': 'hold', 'body': 'b', 'nodes': {'side': 'left'}},"
      "  {'name': 'p', 'type': 'pressure', 'body': 'b', 'pressure': 2000},"
      "  {'name': 'a', 'type': 'active', 'body': 'b', 'stretch': 0.95, 'elements': {'box': [[0, 0], [0.0043, "
      "0.0011]]}}],"
      "'probes': [{'name': 'tip', 'type': 'position', 'body': 'b', 'nodes': {'side': 'right'}}]",
      "'pixels': {'grid': null, 'rows': ['ééé.', '#.##', '####'], 'size': ['w', 0.004], 'refine': 2},"
      "'pose': {'angle': 0.1}, 'regions': [{'elements': {'paint': 'é'}, 'material': 'hard'}],"
      "'E_scale': [[1, 2, 3, 0], [4, 0, 5, 6], [7, 8, 9, 10]]");
  const Scene meshed = Scene::parse(with_meshes(scene).to_json());
  for (const char* gone : {"pixels", "side", "paint", "box"})
    EXPECT_THAT(meshed.to_json(), testing::Not(testing::HasSubstr(gone)));
  EXPECT_EQ(final_hash(meshed), final_hash(scene));
  const std::vector<double> stiffness = element_map(scene, 0, "E_scale");
  EXPECT_EQ(std::vector(stiffness.begin(), stiffness.begin() + 5), (std::vector<double>{7, 7, 7, 7, 4}));
}

TEST(PixelsAsAMesh, DoSoInEveryRobot) {
  for (const std::string name :
       {"pneunet_coarse", "soft_arm", "bone_finger", "crawler", "pinch_and_lift", "muscle_arm", "magnetic_beam"}) {
    Scene scene = Scene::parse(project_file("examples/" + name + ".json"));
    scene.set("duration", 4 * compile(scene).layout.dt);
    EXPECT_EQ(final_hash(Scene::parse(with_meshes(scene).to_json())), final_hash(scene)) << name;
  }
}

}  // namespace
}  // namespace pliant::core
