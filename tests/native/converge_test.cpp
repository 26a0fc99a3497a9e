#include "native/program.hpp"

namespace pliant::testing {
namespace {

using ConvergeCommand = Program;

TEST_F(ConvergeCommand, FindsTheErrorOfBackwardEulerInAFreeFall) {
  write_scene(R"({"gravity": [0, -10], "dt": 0.01, "duration": 0.104, "damping": 0, "integrator": "euler",
    "probes": [{"name": "fall", "type": "displacement", "body": "block"}]})");
  const nlohmann::json fall = pliant({"converge", "scene.json", "--json"}).json().at("probes").at("fall");
  // It falls by g t (t + dt) / 2, where g t² / 2 is exact.
  EXPECT_NEAR(fall.at("values").at("base").at(1), -0.055, 1e-7);
  EXPECT_NEAR(fall.at("values").at("dt").at(1), -0.0525, 1e-7);
  EXPECT_NEAR(fall.at("moves").at("mesh"), 0, 1e-7);
  EXPECT_NEAR(fall.at("error"), 0.005, 1e-6);
  EXPECT_EQ(fall.at("digits"), 1);
  EXPECT_THAT(pliant({"converge", "scene.json"}).out, ::testing::ContainsRegex("fall .* 4.5 % +0 +5 mm +1"));
}

TEST_F(ConvergeCommand, TightensTheSubstepsWithTheStep) {
  write_scene(R"({"dt": 0.05, "duration": 1, "gravity": [0, 0], "damping": 0,
    "bodies": [{"name": "top", "kind": "rigid", "omega": 30, "pixels": {"grid": [2, 1], "size": [0.02, 0.01]}}],
    "actuators": [], "probes": [{"name": "turn", "type": "angle", "body": "top"}]})");
  const nlohmann::json turns = pliant({"converge", "scene.json", "--json"}).json().at("probes").at("turn").at("values");
  EXPECT_LT(30 - turns.at("dt").get<double>(), 0.5 * (30 - turns.at("base").get<double>()));
}

TEST_F(ConvergeCommand, CarriesTheNumbersOfAMeshOver) {
  // Uniform tension, which any mesh gets right if its clamp, its load and its map are where they were.
  write_scene(R"({"gravity": [0, 0], "dt": 10, "duration": 30, "integrator": "static", "materials": {"m": {"nu": 0}},
    "bodies": [{"name": "bar", "material": "m", "E_scale": [2, 2], "pose": {"translation": [1, 0]},
      "mesh": {"vertices": [[0, 0], [1, 0], [1, 1], [0, 1]], "triangles": [[0, 1, 2], [0, 2, 3]], "scale": "1 mm",
               "groups": {"end": {"nodes": [1, 2]}}}}],
    "actuators": [{"name": "clamp", "type": "hold", "body": "bar", "nodes": {"indices": [0, 3]}},
                  {"name": "pull", "type": "force", "body": "bar", "nodes": {"group": "end"}, "force": [1, 0]}],
    "probes": [{"name": "tip", "type": "displacement", "body": "bar", "nodes": {"side": "right"}}]})");
  const nlohmann::json tip = pliant({"converge", "scene.json", "--json"}).json().at("probes").at("tip");
  EXPECT_NEAR(tip.at("values").at("mesh").at(0), 5e-7, 1e-9);
  EXPECT_GE(tip.at("digits"), 4);

  nlohmann::json scene = nlohmann::json::parse(read_file(folder_ / "scene.json"));
  scene["bodies"][0].erase("E_scale");
  scene["bodies"][0]["order"] = "1 + 1";
  scene["actuators"][0]["nodes"] = {{"side", "left"}};
  write("scene.json", scene.dump());
  const nlohmann::json quadratic = pliant({"converge", "scene.json", "--json"}).json().at("probes").at("tip");
  EXPECT_NEAR(quadratic.at("values").at("mesh").at(0), 1e-6, 2e-9);
  EXPECT_GE(quadratic.at("digits"), 4);
}

TEST_F(ConvergeCommand, HalvesTheElementsOfAShapeAndOfPixels) {
  const std::string rest = R"(}], "gravity": [0, -10], "dt": 1, "duration": 2,
    "actuators": [{"name": "clamp", "type": "hold", "body": "b", "nodes": {"side": "left"}}],
    "probes": [{"name": "sag", "type": "displacement", "body": "b"}]})";
  for (const char* form : {R"("pixels": {"grid": [4, 1], "size": [0.02, 0.005], "refine": "n"})",
                           R"("shape": {"type": "rectangle", "size": [0.02, 0.005], "element_size": "5 mm / n"})"}) {
    write_scene(R"({"parameters": {"n": 2}, "bodies": [{"name": "b", "order": 1, )" + (form + rest));
    const nlohmann::json sag = pliant({"converge", "scene.json", "--json"}).json().at("probes").at("sag");
    const nlohmann::json known = pliant({"run", "scene.json", "--set", "n=4", "--json"}).json();
    EXPECT_NEAR(sag.at("values").at("mesh").at(1), known.at("probes").at("sag").at(1), 1e-12);
    EXPECT_EQ(sag.at("digits"), 0);
  }
}

TEST_F(ConvergeCommand, RefinesPackedPixelsAsItDoesPixels) {
  write_scene(R"({"gravity": [0, -10], "integrator": "static", "materials": {"hard": {"E": 5e6}},
    "bodies": [{"name": "b", "pixels": {"rows": ["H###", "####"], "size": [0.02, 0.005]},
                "fill": [[1, 0.9, 0.8, 0.7], [0.6, 0.5, 0.4, 0.3]],
                "regions": [{"elements": {"paint": "H"}, "material": "hard"}]}],
    "actuators": [{"name": "clamp", "type": "hold", "body": "b", "nodes": {"side": "left"}}],
    "probes": [{"name": "sag", "type": "displacement", "body": "b"}]})");
  ASSERT_EQ(pliant({"pack", "scene.json", "--mesh", "-o", "mesh.json"}).status, 0);
  const auto finer_sag = [&](const char* file) -> double {
    return pliant({"converge", file, "--json"}).json().at("probes").at("sag").at("values").at("mesh").at(1);
  };
  EXPECT_NEAR(finer_sag("mesh.json") / finer_sag("scene.json"), 1, 1e-6);
}

TEST_F(ConvergeCommand, ClaimsNoDigitsForWhatItCouldNotRefine) {
  write_scene(R"({"probes": [{"name": "at", "type": "position", "body": "block", "nodes": {"indices": [1]}}]})");
  const Outcome outcome = pliant({"converge", "scene.json", "--json"});
  EXPECT_THAT(outcome.err, ::testing::HasSubstr(R"("block" keeps its mesh)"));
  EXPECT_TRUE(outcome.json().at("probes").at("at").at("digits").is_null());

  write_scene(R"({"probes": []})");
  expect_refusal({"converge", "scene.json"}, "there is no probe");
}

}  // namespace
}  // namespace pliant::testing
