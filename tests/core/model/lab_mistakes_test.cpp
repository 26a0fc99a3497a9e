// Mistakes with materials, integrators, syringes, joints and feedback.

#include <gmock/gmock.h>

#include "core/scene/scenes.hpp"

namespace pliant::core {
namespace {

void expect_named(const std::string& changes, const std::string& text, const std::string& body = "") {
  EXPECT_THAT(complaint_of([&] { compile(block(changes, body)); }), ::testing::HasSubstr(text)) << changes;
}

TEST(LabMistakes, InMaterials) {
  const auto expect_of = [](const std::string& material, const std::string& text) {
    expect_named("'materials': {'m': {" + material + "}}", text);
  };
  expect_of("'model': 'yeoh'", "materials.m.C: is missing");
  expect_of("'model': 'yeoh', 'C': [1, 2, 3, 4]", "[C1, C2, C3]");
  expect_of("'model': 'yeoh', 'C': [-1]", "materials.m.C[0]: must be greater than 0");
  expect_of("'model': 'mooney_rivlin', 'C': [1, -2]", "C10 + C01");
  expect_of("'model': 'yeoh', 'C': [1], 'E': 5", "materials.m.E: needs a \"model\" of \"neo_hookean\"");
  expect_of("'model': 'gent', 'Jm': 40", "materials.m.shear_modulus: is missing");
  expect_of("'model': 'gent', 'shear_modulus': 1e4", "materials.m.Jm: is missing");
  expect_of("'model': 'gent', 'shear_modulus': 1e4, 'Jm': 0", "materials.m.Jm: must be");
  expect_of("'shear_modulus': 1e4", "needs a \"model\" of \"gent\"");
  expect_of("'model': 'ogden', 'moduli': [1, 2, 3, 4], 'exponents': [1, 2, 3, 4]", "one to three moduli");
  expect_of("'model': 'ogden', 'moduli': [1, 2], 'exponents': [2]", "an exponent for each");
  expect_of("'model': 'ogden', 'moduli': [1, 2], 'exponents': [2, 0]", "materials.m.exponents[1]: must be");
  expect_of("'model': 'ogden', 'moduli': [1], 'exponents': [200]", "materials.m.exponents[0]: must be");
  expect_of("'model': 'ogden', 'moduli': [1e4], 'exponents': [-2]", "Abaqus");
  expect_of("'C': [1]", "needs a \"model\"");
  expect_of("'preset': 'ecoflex_0030'", "Did you mean \"ecoflex_00_30\"?");
  expect_of("'preset': 'ecoflex_00_30', 'E': 5", "does not go with \"preset\"");
  expect_of("'viscosity': -1", "must not be negative");
}

TEST(LabMistakes, InSettingsAndFeedback) {
  expect_named("'integrator': 'statik'", "Did you mean \"static\"?");
  expect_named("'depth': 0", "depth: must be greater than 0");
  expect_named("", "order: must be a whole number from 1 to 2", "'order': 3");
  expect_named("'states': {'s': {}}", "states.s: needs \"rate\" or \"next\"");
  expect_named("'states': {'s': {'initial': 't', 'rate': 1}}", "cannot change with time");
  expect_named("'states': {'s': {'rate': 1}}, 'signals': {'s': 1}", "is taken");
  const std::string probe = "'probes': [{'name': 'tip', 'type': 'position', 'body': 'b'}], ";
  expect_named(probe + "'gravity': [0, 'tip']", "tip.x or tip.y");
  expect_named(probe + "'damping': '2 * tip.y'", "cannot change with time");
}

TEST(LabMistakes, InJointsAndSyringes) {
  const auto expect_of = [](const std::string& members, const std::string& text) {
    const Scene scene = Scene::parse(json(R"({'pliant': 2, 'bodies': [
      {'name': 'a', 'pixels': {'grid': [4, 4], 'size': [0.004, 0.004]}},
      {'name': 'b', 'pixels': {'grid': [4, 4], 'size': [0.004, 0.004], 'center': [0.003, 0]}}],
      'actuators': [{'name': 'j', 'body': 'a', )" +
                                          members + "}]}"));
    EXPECT_THAT(complaint_of([&] { compile(scene); }), ::testing::HasSubstr(text)) << members;
  };
  const std::string joint = "'type': 'joint', 'to': {'body': 'b'}, 'at': [0.0015, 0], ";
  expect_of("'type': 'joint', 'to': {'body': 'a'}, 'at': [0, 0]", "the joint's own body");
  expect_of("'type': 'joint', 'to': {'body': 'b'}, 'at': [-0.002, 0]", "outside the body");
  expect_of(joint + "'radius': 0.001", "contact must be off wherever they start together");
  expect_of(joint + "'kind': 'weld', 'torque': 1", "needs a \"kind\" of \"hinge\"");
  expect_of(joint + "'angle': 1, 'torque': 1", "does not go with \"angle\"");
  expect_of(joint + "'stiffness': 1", "needs \"angle\"");
  expect_of("'type': 'pressure', 'area': 1, 'pressure': 1", "Keep only one");
  expect_of("'type': 'pressure', 'area': 1, 'ambient': true", "acts on the outline");
  expect_of("'type': 'pressure', 'area': 1", "has no chamber");
}

}  // namespace
}  // namespace pliant::core
