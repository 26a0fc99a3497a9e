// What compile refuses, and what it warns of.

#include <filesystem>

#include "core/scene/scenes.hpp"

namespace pliant::core {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

/// `changes` and `body` are as block() takes them.
struct Case {
  std::string changes;
  std::string body;
  std::string path;
  std::string words;
};

void expect_refused(const std::vector<Case>& cases) {
  for (const Case& row : cases) {
    EXPECT_THAT(complaint_of([&] { compile(block(row.changes, row.body)); }),
                AllOf(StartsWith(row.path + ": "), HasSubstr(json(row.words))))
        << row.changes << row.body;
  }
}

std::string actuator(const std::string& keys) { return "'actuators': [{'name': 'a', 'body': 'b', " + keys + "}]"; }
std::string collider(const std::string& keys) { return "'colliders': [{'name': 'c', " + keys + "}]"; }
std::string probe(const std::string& keys) { return "'probes': [{'name': 'p', " + keys + "}]"; }
std::string rows(const std::string& list) { return "'pixels': {'grid': null, 'rows': [" + list + "]}"; }
std::string mesh(const std::string& keys) { return "'pixels': null, 'mesh': {" + keys + "}"; }
std::string neighbour(const std::string& keys, const std::string& center = "[0, 1]") {
  return "'bodies': [{" + keys + ", 'pixels': {'grid': [4, 4], 'size': [0.002, 0.002], 'center': " + center + "}}]";
}

TEST(Mistakes, InTheSettings) {
  expect_refused({
      {"'gravty': [0, 1]", "", "gravty", "unknown key. Did you mean 'gravity'?"},
      {"'a\\nb': 1", "", "a\\x0ab", "unknown key"},
      {"'gravity': -9.81", "", "gravity", "a list of 2, [x, y], but is the number -9.81"},
      {"'title': 3", "", "title", "must be text"},
      {"'dt': 0", "", "dt", "greater than 0"},
      {"'dt': '1 / 0'", "", "dt", "must be finite, but is infinity (from '1 / 0')"},
      {"'dt': 't'", "", "dt", "cannot change with time"},
      {"'signals': {'s': 1}, 'dt': 's'", "", "dt", "cannot use 's'"},
      {"'dt': 3", "", "dt", "no step to take"},
      {"'duration': '0.9 ms'", "", "duration", "no step to take"},
      {"'damping': -1", "", "damping", "must not be negative"},
      {"'gravity': [0, 'sqrt(-t)']", "", "gravity[1]", "not a number at the first step"},
      {"'parameters': {'t': 1}", "", "parameters.t", "has a meaning already"},
      {"'parameters': {'my load': 1}", "", "parameters.my load", "letters, digits and _"},
      {"'parameters': {'a': 'b', 'b': 1}", "", "parameters.a", "only those above it"},
      {"'parameters': {'a': {'min': 1}}", "", "parameters.a.value", "is missing"},
      {"'parameters': {'a': {'value': 1, 'min': 2, 'max': 1}}", "", "parameters.a.min", "greater than 'max'"},
      {"'parameters': {'a': 1}, 'signals': {'a': 1}", "", "signals.a", "is taken"},
      {"'materials': []", "", "materials", "must be an object"},
      {"'materials': {'m': {'nu': 0.5}}", "", "materials.m.nu", "below 0.5"},
      {"'materials': {'m': {'E': 0}}", "", "materials.m.E", "greater than 0"},
      {"'materials': {'m': {'E': 1e300}}", "", "materials.m.E", "limited to 1e+30"},
      {"'materials': {'m': {'density': -1}}", "", "materials.m.density", "greater than 0"},
      {"'materials': {'m': {'poisson': 0.3}}", "", "materials.m.poisson", "Did you mean 'nu'?"},
      {"'contact': {'bodies': 'IPC'}", "", "contact.bodies", "Did you mean 'ipc'?"},
      {"'solver': {'max_iterations': 2.5}", "", "solver.max_iterations", "whole number"},
      {"'solver': {'precision': 'half'}", "", "solver.precision", "\"single\""},
      {"'solver': {'rigid_modes': 'true'}", "", "solver.rigid_modes", "without quotes"},
      {"'view': {'bounds': [[0, 0], [0, 1]]}", "", "view.bounds", "no area"},
  });
}

TEST(Mistakes, InBodiesAndColliders) {
  expect_refused({
      {"'bodies': []", "", "bodies", "no body"},
      {"", "'name': null", "bodies[0].name", "is missing"},
      {neighbour("'name': 'b'"), "", "bodies[1].name", "another body is named 'b'"},
      {"'colliders': [{'name': 'b', 'shape': 'ground'}]", "", "colliders[0].name", "is named 'b'"},
      {"'materials': {'rubber': {}}", "'material': 'ruber'", "bodies[0].material", "Did you mean 'rubber'?"},
      {"", "'pixels': null", "bodies[0]", "needs 'pixels', 'mesh' or 'shape'"},
      {"", "'pixels': {'rows': ['#']}", "bodies[0].pixels", "Keep only one"},
      {"", "'pixels': {'size': [1, 0]}", "bodies[0].pixels.size[1]", "greater than 0"},
      {"", "'pixels': {'centre': [1, 0]}", "bodies[0].pixels.centre", "Did you mean 'center'?"},
      {"", "'pixels': {'center': [1e14, 0]}", "bodies[0]", "too far from the origin"},
      {"", "'pose': {'angle': 1e20}", "bodies[0].pose.angle", "too large for an angle"},
      {"", rows("'##', '#'"), "bodies[0].pixels.rows[1]", "the first row has 2"},
      {"", rows("'..'"), "bodies[0].pixels.rows", "no material"},
      {"", mesh("'vertices': [[0, 0], [1, 0], [0, 1]], 'triangles': [[1, 2, 3]]"), "bodies[0].mesh.triangles[0][2]",
       "no vertex 3. They are counted from 0 to 2"},
      {"", mesh("'vertices': [[0, 0], [1, 0], [2, 0]], 'triangles': [[0, 1, 2]]"), "bodies[0].mesh", "triangle 0"},
      {"", "'regions': [{}]", "bodies[0].regions[0]", "needs a 'material'"},
      {"", rows("'A█'") + ", 'regions': [{'elements': {'paint': 'B'}, 'rigid': true}]",
       "bodies[0].regions[0].elements.paint", "are 'A' and '█'"},
      {"", "'E_scale': [1, 2]", "bodies[0].E_scale", "a list of 64"},
      {"", rows("'#.'") + ", 'E_scale': [[0, 0]]", "bodies[0].E_scale[0][0]", "greater than 0"},
      {"", rows("'#'") + ", 'fill': [1, 1.5]", "bodies[0].fill[1]", "from 0 to 1"},
      {collider("'shape': 'circle'"), "", "colliders[0].shape", "Did you mean 'disc'?"},
      {collider("'type': 'disc'"), "", "colliders[0].type", "Did you mean 'shape'?"},
      {collider("'shape': 'plane', 'normal': [0, 0]"), "", "colliders[0].normal", "no direction"},
      {collider("'shape': 'ground', 'height': '-1 / t'"), "", "colliders[0]", "at t = 0"},
      {collider("'shape': 'box', 'rx': 2, 'ry': 1, 'corner_radius': 1.1"), "", "colliders[0].corner_radius",
       "at most 1 m"},
      {collider("'shape': 'triangle', 'radius': 1, 'corner_radius': 1.1"), "", "colliders[0].corner_radius", "larger"},
  });
}

TEST(Mistakes, OfOverlap) {
  for (const std::string& other :
       {neighbour("'name': 'c'", "[0.0089, 0.002]"), neighbour("'name': 'c'", "[0.004, 0.002]"),
        collider("'shape': 'ground', 'height': 0.0001"),
        collider("'shape': 'disc', 'center': [0.004, 0.002], 'radius': 0.001")}) {
    EXPECT_THAT(complaint_of([&] { compile(block(other)); }),
                AllOf(HasSubstr("\"b\""), HasSubstr("\"c\""), HasSubstr(" mm")));
  }
}

TEST(Mistakes, InActuatorsAndProbes) {
  const std::string tendon = "'type': 'tendon', 'through': [[0, 0], [0.008, 0]]";
  const std::string spring = "'type': 'spring', 'stiffness': 1, 'at': [0, 0], ";
  const std::string bow_tie =
      mesh("'vertices': [[0, 0], [1, 0], [1, 1], [2, 1], [2, 2]], 'triangles': [[0, 1, 2], [2, 3, 4]]");
  expect_refused({
      {actuator("'type': 'pin', 'tension': 1"), "", "actuators[0].tension", "unknown key"},
      {"'actuators': [{'name': 'a', 'type': 'pin', 'body': 'x'}]", "", "actuators[0].body", "no body named 'x'"},
      {actuator("'type': 'pin', 'at': [0.0091, 0]"), "", "actuators[0].at", "1.1 mm outside the body"},
      {actuator("'type': 'hold', 'nodes': 'left'"), "", "actuators[0].nodes", "an object with one key"},
      {actuator("'type': 'hold', 'nodes': {}"), "", "actuators[0].nodes", "needs 'side'"},
      {actuator("'type': 'hold', 'nodes': {'box': [[1, 1], [2, 2]]}"), "", "actuators[0].nodes.box", "selects nothing"},
      {actuator("'type': 'hold', 'nodes': {'indices': [45]}"), "", "actuators[0].nodes.indices[0]", "from 0 to 44"},
      {actuator("'type': 'hold'}, {'name': 'z', 'body': 'b', 'type': 'hold'"), "", "actuators[1]",
       "held by 'a' already"},
      {actuator("'type': 'pressure', 'pressure': 1"), "", "actuators[0]", "has no chamber"},
      {actuator("'type': 'pressure', 'pressure': 1, 'at': [0, 0]"), rows("'###', '#.#', '###'"), "actuators[0].at",
       "first chamber is around (4 mm, 2 mm)"},
      {actuator("'type': 'pressure', 'pressure': 1, 'ambient': true"), bow_tie, "actuators[0]", "share vertex 2"},
      {actuator(tendon), "", "actuators[0]", "needs 'tension' or 'stiffness'"},
      {actuator(tendon + ", 'tension': 1, 'stiffness': 1"), "", "actuators[0]", "Keep only one"},
      {actuator(tendon + ", 'reel': 1"), "", "actuators[0].reel", "'stiffness'"},
      {actuator("'type': 'tendon', 'through': [[0, 0], [-1e-4, 0]], 'tension': 1"), "", "actuators[0].through",
       "at one place"},
      {actuator("'type': 'active', 'stretch': 0"), "", "actuators[0].stretch", "greater than 0"},
      {actuator("'type': 'active', 'stretch': 1, 'transverse': 1"), "", "actuators[0].transverse", "needs 'fiber'"},
      {actuator("'type': 'active', 'stretch': 1"), "'kind': 'rigid'", "actuators[0]", "no soft element"},
      {actuator(spring + "'to': {'at': [0, 0]}, 'length': 1"), "", "actuators[0].length", "start together"},
      {actuator(spring + "'to': {'body': 'b', 'at': [0, 0]}"), "", "actuators[0].to.at", "one place"},
      {"'parameters': {'p': 1}, " + probe("'type': 'min_gap'"), "", "probes[0].name", "is taken"},
      {probe("'type': 'angle', 'body': 'b', 'nodes': {'near': [0, 0]}"), "", "probes[0].nodes", "at least two"},
      {probe("'type': 'contact_force', 'body': 'b', 'with': 'x'"), "", "probes[0].with",
       "'b', 'bodies' or 'colliders'"},
      {actuator("'type': 'hold'") + ", " + probe("'type': 'length', 'actuator': 'a'"), "", "probes[0].actuator",
       "'tendon' or 'spring'"},
  });
}

TEST(Mistakes, PastALimit) {
  const std::string half = "'pixels': {'grid': [1100, 1000], 'size': [1, 1]}";
  expect_refused({
      {"'duration': 1e7", "", "duration", "5,000,000,000 steps, and the limit is 1,000,000,000"},
      {"", "'pixels': {'grid': [1000000, 1000000]}", "bodies[0].pixels", "the limit is 4,000,000"},
      {"", "'pixels': {'grid': [1e18, 1]}", "bodies[0].pixels.grid[0]", "from 1 to 2,000,000"},
      {"", "'pixels': {'refine': 1000}", "bodies[0].pixels", "64,000,000 elements"},
      {"", "'pixels': {'grid': null, 'refine': 1000, 'rows': ['#" + std::string(99, '.') + "']}", "bodies[0].pixels",
       "100,000,000 pixels"},
      {"'bodies': [{'name': 'c', " + half + "}]", half, "bodies[1].pixels", "4,400,000 elements"},
      {actuator("'type': 'tendon', 'through': [[0, 0], [0.008, 0]], 'eyelets': 1e9, 'tension': 1"), "",
       "actuators[0].eyelets", "10,000"},
      {"'solver': {'max_iterations': 1e12}", "", "solver.max_iterations", "1,000,000"},
      {"'contact': {'dhat': 1}", "'pixels': {'grid': [20000, 1], 'size': [20, 0.001]}", "bodies[0]", "too fine"},
  });
}

TEST(Mistakes, OfFeaturesToCome) {
  expect_refused({
      {"", "'pixels': {'grid': null, 'image': 'a.png', 'columns': 9}", "bodies[0].pixels.image", "pliant pack"},
      {"", mesh("'file': 'a.msh'"), "bodies[0].mesh.file", "pliant pack"},
      {actuator("'type': 'hold', 'nodes': {'group': 'g'}"), "", "actuators[0].nodes.group", "has no group"},
  });
}

TEST(Warnings, SayWhatToDo) {
  const std::string ground = collider("'shape': 'ground', 'height': -1");
  const std::vector<Case> cases = {
      {"", rows("'#.', '.#'"), "bodies[0]", "meet only at a corner, at (4 mm, 2 mm)"},
      {"", rows("'# #'"), "bodies[0].pixels.rows", "a space is material"},
      {"", rows("'101'"), "bodies[0].pixels.rows", "a zero is material"},
      {"", rows("'#．#'"), "bodies[0].pixels.rows", "a look-alike of a full stop is material"},
      {"", "'order': 1, 'pixels': {'grid': [8, 2]}", "bodies[0]", "too coarse"},
      {"", "'order': 1, 'pixels': {'grid': [400, 4]}", "bodies[0]", "slivers"},
      {"",
       mesh("'vertices': [[0, 0], [1, 0], [0, 1], [-2, 0], [-1.99, 0], [-2, 0.01]], 'triangles': [[0, 1, 2], [3, 4, "
            "5]]"),
       "bodies[0]", "10 : 1"},
      {"'contact': {'dhat': '2 mm'}", "", "bodies[0]", "Set 'contact.dhat' to about 0.125 mm"},
      {ground, "'mu': 0.5", "bodies[0].mu", "On a collider"},
      {ground, "'mu': 0, 'kind': 'rigid'", "bodies[0].mu", "has no effect: "},
      {"'contact': {'bodies': 'off'}", "'mu': 0.5", "bodies[0].mu", "'off'"},
      {neighbour("'name': 'c'"), "'mu': 0.5", "bodies[0].mu", "only if both"},
      {"", "'kind': 'kinematic', 'omega': 1", "bodies[0].omega", "Move it with a 'hold'"},
      {actuator("'type': 'hold', 'nodes': {'near': [8, 0]}"), "", "actuators[0].nodes.near", "in metres"},
      {actuator("'type': 'hold', 'nodes': {'side': 'left'}}, {'name': 'z', 'body': 'b', 'type': 'hold', 'nodes': "
                "{'side': 'right'}") +
           ", 'probes': [{'name': 'r', 'type': 'reaction', 'actuator': 'z'}]",
       "'kind': 'rigid'", "probes[0]", "in one hold"},
  };
  for (const Case& row : cases) {
    EXPECT_THAT(compile(block(row.changes, row.body)).layout.warnings,
                Contains(AllOf(StartsWith(row.path + ": "), HasSubstr(json(row.words)))))
        << row.changes << row.body;
  }
}

TEST(Warnings, SpareSoundScenes) {
  std::vector<Scene> scenes = {block("", "'mu': 0.5"), block(neighbour("'name': 'c', 'mu': 1"), "'mu': 0.5"),
                               block("'x-a': 1, '$schema': '', 'parameters': {'x-b': []}", "'pixels': {'x-c': {}}")};
  for (const auto& file : std::filesystem::directory_iterator(PLIANT_SOURCE_DIR "/examples")) {
    if (file.path().extension() == ".json") scenes.push_back(Scene::load(file));
  }
  ASSERT_GT(scenes.size(), 10);
  for (const Scene& scene : scenes) EXPECT_THAT(compile(scene).layout.warnings, testing::IsEmpty());
}

}  // namespace
}  // namespace pliant::core
