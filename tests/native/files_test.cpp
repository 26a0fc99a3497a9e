// Files into the program and out of it.

#include <png.h>

#include <array>
#include <csignal>
#include <cstring>
#include <map>
#include <set>
#include <sstream>

#include "native/program.hpp"

namespace pliant::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

/// A block whose stretch leaves its range in the sixth step.
constexpr auto failing_muscle =
    R"json({"actuators": [{"name": "m", "type": "active", "body": "block", "stretch": "1 - 2 * ramp(t, 0.055, 0.055)"}]})json";

std::size_t occurrences(const std::string& text, const std::string& part) {
  std::size_t count = 0;
  for (std::size_t at = 0; (at = text.find(part, at)) != text.npos; at += part.size()) ++count;
  return count;
}

class Outputs : public Program {
 protected:
  /// Runs a command that must succeed, and returns a file that it wrote.
  std::string made(const Arguments& arguments, const std::string& file) {
    const Outcome outcome = pliant(arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return read_file(folder_ / file);
  }

  std::string figure(Arguments options, const std::string& file = "a.svg") {
    options.insert(options.begin(), {"render", "scene.json", "-o", file});
    return made(options, file);
  }

  [[nodiscard]] std::set<std::string> names_in(const std::string& folder = "") const {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(folder_ / folder))
      names.insert(entry.path().filename());
    for (const char* own : {"stdout", "stderr", "scene.json"}) names.erase(own);
    return names;
  }
};
using Imports = Outputs;
using Figures = Outputs;

TEST_F(Imports, MakeASceneThatFindsItsFileAndPacksToTheSameBits) {
  for (const char* folder : {"art", "scenes"}) std::filesystem::create_directory(folder_ / folder);
  write("art/my ring.csv", "1;1;1\r\n1;0;1\r\n1;1;1\r\n");
  const Arguments command = {"import", "art/my ring.csv", "--width", "30mm", "--columns", "6",
                             "-o",     "scenes/ring.json"};
  EXPECT_THAT(made(command, "scenes/ring.json"), HasSubstr(R"("image": "../art/my ring.csv")"));
  expect_refusal(command, "--overwrite");
  const nlohmann::json body = pliant({"check", "scenes/ring.json", "--json"}).json()["bodies"][0];
  EXPECT_EQ(body["chambers"], 1);
  EXPECT_NEAR(body["area"].get<double>(), 8e-4, 1e-12);

  const auto hash_of = [&](const char* scene) {
    return pliant({"run", scene, "--duration", "20ms", "--json"}).json().at("state_hash");
  };
  const nlohmann::json hash = hash_of("scenes/ring.json");
  made({"pack", "scenes/ring.json", "-o", "packed.json"}, "packed.json");
  write("meshed.json", pliant({"pack", "scenes/ring.json", "--mesh"}).out);
  std::filesystem::remove_all(folder_ / "art");
  EXPECT_EQ(hash_of("packed.json"), hash);
  EXPECT_EQ(hash_of("meshed.json"), hash);
  expect_refusal({"run", "scenes/ring.json"},
                 R"(bodies[0].pixels.image: "../art/my ring.csv": no such file in "scenes")");
  expect_refusal({"pack", "packed.json", "-o", "./packed.json"}, "the command reads this file");
}

TEST_F(Imports, SayWhenASpeckWidensTheBody) {
  const auto warnings_with = [&](const std::string& margin) {
    std::string drawing;
    for (int row = 0; row < 10; ++row) drawing += std::string(30, '#') + (row == 0 ? margin : "..........") + '\n';
    write("scan.txt", drawing);
    return pliant({"import", "scan.txt", "--width", "80mm"}).err;
  };
  EXPECT_THAT(warnings_with(".........#"), HasSubstr("the rest has only 75 % of it"));
  EXPECT_EQ(warnings_with(".....#####"), "");  // a second part
  EXPECT_EQ(warnings_with("##########"), "");  // a whisker
}

TEST_F(Imports, RefuseWhatIsNoFileOrTooLarge) {
  write("huge.msh", "$MeshFormat");
  std::filesystem::resize_file(folder_ / "huge.msh", 200 << 20);
  expect_refusal({"import", "huge.msh", "-o", "a.json"}, "limit of 128 MiB. Use a coarser mesh");
  expect_refusal({"import", "/dev/zero"}, "not a file");
  EXPECT_THAT(names_in(), ElementsAre("huge.msh"));
}

TEST_F(Outputs, CsvHasEveryProbeAtEveryStep) {
  write_scene();
  std::istringstream csv(made({"run", "scene.json", "--csv", "a.csv"}, "a.csv"));
  std::string line;
  std::getline(csv, line);
  EXPECT_EQ(line, "t (s),speed.x (m/s),speed.y (m/s)");
  int step = 0;
  for (; std::getline(csv, line); ++step) {
    EXPECT_EQ(std::stod(line), step / 100.0);
    EXPECT_NEAR(std::stod(line.substr(line.rfind(',') + 1)), -0.1 * step, 1e-6);
  }
  EXPECT_EQ(step, 11);
}

TEST_F(Outputs, KeepTheStepsBeforeAFailure) {
  write_scene(failing_muscle);
  EXPECT_NE(pliant({"run", "scene.json", "--csv", "a.csv", "--vtk", "v", "--every", "4"}).status, 0);
  EXPECT_EQ(occurrences(read_file(folder_ / "a.csv"), "\n"), 7);
  EXPECT_THAT(names_in("v"), ElementsAre("run.pvd", "step_00.vtu", "step_04.vtu", "step_05.vtu"));
  EXPECT_EQ(pliant({"render", "scene.json", "-o", "a.svg"}).status, 3);
  EXPECT_THAT(read_file(folder_ / "a.svg"), HasSubstr(">stopped<"));
}

TEST_F(Outputs, AreWholeOrAbsent) {
  write_scene(R"({"duration": 1e6, "gravity": [0, 0]})");  // It would outlast the test.
  expect_refusal({"run", "scene.json", "--csv", "no/a.csv"}, "its folder does not exist");
  expect_refusal({"run", "scene.json", "--csv", "."}, "Is a directory");
  expect_refusal({"run", "scene.json", "--csv", "a.csv", "--vtk", "scene.json"}, "is a file");
  expect_refusal({"render", "scene.json", "-o", "no/a.gif"}, "its folder does not exist");
  write("a.csv", "old");
  EXPECT_EQ(interrupt_on_terminal({"run", "scene.json", "--csv", "a.csv", "--vtk", "v"}, "%").status, 128 + SIGINT);
  const Outcome full = shell(R"(ulimit -f 1; exec "$0" run scene.json --duration 3 --csv a.csv)");
  EXPECT_THAT(full.err, HasSubstr("cannot write \"a.csv\": File too large"));
  EXPECT_EQ(read_file(folder_ / "a.csv"), "old");
  EXPECT_THAT(names_in(), ElementsAre("a.csv"));
}

/// Decoded by the system's base64.
template <class T>
std::vector<T> values_in(const std::string& bytes) {
  std::uint32_t size = 0;
  std::memcpy(&size, bytes.data(), sizeof size);
  EXPECT_EQ(size + sizeof size, bytes.size());
  std::vector<T> values((bytes.size() - sizeof size) / sizeof(T));
  std::memcpy(values.data(), bytes.data() + sizeof size, values.size() * sizeof(T));
  return values;
}

TEST_F(Outputs, VtkHoldsTheMotionAndReplacesOnlyAnOlderSeries) {
  write_scene();
  made({"run", "scene.json", "--vtk", "v/"}, "v/run.pvd");
  write("v/notes.txt", "mine");
  EXPECT_THAT(made({"run", "scene.json", "--vtk", "v", "--every", "7"}, "v/run.pvd"),
              HasSubstr(R"(<DataSet timestep="0.07" part="0" file="step_07.vtu"/>)"));
  EXPECT_THAT(names_in("v"), ElementsAre("notes.txt", "run.pvd", "step_00.vtu", "step_07.vtu", "step_10.vtu"));

  const auto array = [&](const std::string& name, const std::string& part = "Piece") {
    return shell("sed -n '/<" + part + "/,/<\\/" + part + "/s/.*Name=\"" + name +
                 "\"[^>]*>\\([^<]*\\).*/\\1/p' v/step_10.vtu | base64 -d")
        .out;
  };
  const std::vector<double> moved = values_in<double>(array("displacement"));
  ASSERT_EQ(moved.size(), 3 * 81);
  EXPECT_NEAR(moved[3 * 80 + 1], -10 * 0.1 * 0.1 / 2, 1e-6);
  EXPECT_NEAR(values_in<double>(array("velocity"))[1], -1, 1e-6);
  EXPECT_EQ(values_in<double>(array("contact_force")), std::vector<double>(3 * 81));
  EXPECT_EQ(values_in<float>(array("stress", "CellData")).size(), 128);
  EXPECT_EQ(values_in<float>(array("stress", "PointData")).size(), 81);
  EXPECT_EQ(values_in<int>(array("offsets")).back(), 3 * 128);
}

TEST_F(Outputs, OutlinesAreTrueToSizeAndWatertight) {
  // A chamber, and a pixel that hangs by its corner.
  write_scene(R"({"title": "<b>&\u0007", "probes": [], "bodies": [{"name": "a\"</title>",
    "pixels": {"rows": ["###.", "#.#.", "###.", "...#"], "size": ["8 mm", "8 mm"]}}]})");
  const std::string svg = made({"outline", "scene.json", "-o", "a.svg"}, "a.svg");
  EXPECT_THAT(svg, HasSubstr(R"(width="8mm" height="8mm" viewBox="0 0 8 8")"));
  EXPECT_THAT(svg, HasSubstr("<title>&lt;b&gt;&amp; </title>"));
  EXPECT_THAT(svg, HasSubstr("<title>a&quot;&lt;/title&gt;</title>"));
  EXPECT_EQ(occurrences(svg, "Z"), 3);

  const std::string stl = made({"outline", "scene.json", "--depth", "5mm", "-o", "a.stl"}, "a.stl");
  std::uint32_t faces = 0;
  std::memcpy(&faces, &stl.at(80), 4);
  ASSERT_EQ(stl.size(), 84 + 50 * faces);
  using Corner = std::array<float, 3>;
  std::map<std::pair<Corner, Corner>, int> edges;
  double volume = 0;
  for (std::size_t face = 0; face < faces; ++face) {
    std::array<Corner, 3> at{};
    std::memcpy(at.data(), &stl[96 + 50 * face], 36);
    for (int k = 0; k < 3; ++k) {
      ++edges[{at[k], at[(k + 1) % 3]}];
      volume += at[0][k] * (at[1][(k + 1) % 3] * at[2][(k + 2) % 3] - at[1][(k + 2) % 3] * at[2][(k + 1) % 3]) / 6;
    }
  }
  for (const auto& [edge, count] : edges) EXPECT_TRUE(count == 1 && edges.contains({edge.second, edge.first}));
  EXPECT_NEAR(volume, 9 * 4 * 5, 0.5);  // less what parts the corner
}

TEST_F(Outputs, SolidsAreAsDeepAsTheScene) {
  const auto depth_of = [&](Arguments options) {
    options.insert(options.begin(), {"outline", "scene.json", "-o", "a.stl"});
    float top = 0;  // of the first corner of the first face
    std::memcpy(&top, &made(options, "a.stl").at(104), sizeof top);
    return top;
  };
  write_scene();
  EXPECT_EQ(depth_of({}), 10);
  write_scene(R"({"parameters": {"g": 10, "wind": 0, "d": "25 mm"}, "depth": "d"})");
  EXPECT_EQ(depth_of({}), 25);
  EXPECT_EQ(depth_of({"--set", "d=4mm"}), 4);
  EXPECT_EQ(depth_of({"--depth", "7mm"}), 7);
}

TEST_F(Figures, PutEachValueAtItsPlaceInItsColour) {
  write_scene(
      R"({"gravity": [0, 0], "bodies": [{"name": "block", "pixels": {"grid": [2, 2], "size": [0.02, 0.02]}}]})");
  write("values.csv", "energy\n0\n0\n5\n5\n10\n10\n99\n99\n");
  const std::string bytes = figure({"--values", "values.csv", "--limits", "0:10", "--bounds=-10mm:-10mm:10mm:10mm",
                                    "--hide", "title,time,legend", "--width", "220", "--height", "230"},
                                   "a.png");
  png_image image{.version = PNG_IMAGE_VERSION};
  ASSERT_TRUE(png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()));
  image.format = PNG_FORMAT_RGB;
  std::vector<unsigned char> rgb(PNG_IMAGE_SIZE(image));
  ASSERT_TRUE(png_image_finish_read(&image, nullptr, rgb.data(), 0, nullptr));
  ASSERT_EQ(std::pair(image.width, image.height), std::pair(220U, 230U));
  const auto at = [&](std::size_t x, std::size_t y) {
    return rgb[3 * (220 * y + x)] << 16 | rgb[3 * (220 * y + x) + 1] << 8 | rgb[3 * (220 * y + x) + 2];
  };
  // Viridis at its bottom, middle and top. These points are on the diagonals, where a seam would show.
  EXPECT_THAT((std::array{at(60, 160), at(60, 60), at(160, 160), at(160, 60), at(5, 110)}),
              ElementsAre(0x440154, 0x21918c, 0xfde725, 0xfde725, 0xffffff));
}

TEST_F(Figures, ShowABatchOnOneScaleWithItsPlots) {
  write_scene(R"({"actuators": [{"name": "h", "type": "hold", "body": "block", "nodes": {"side": "left"}}]})");
  const std::string svg =
      figure({"--sweep", "g=5:10:2", "--time", "0", "--time", "50ms", "--plot", "speed.y", "--field", "signed_stress",
              "--limits=-2kPa:2kPa", "--title", "a < b & \"c\"\x01\xff"});
  for (const char* text :
       {">g = 5, t = 0 ms<", ">g = 10, t = 50 ms<", ">Principal stress (kPa)<", ">−2<", ">time (ms)<",
        ">speed.y (mm/s)<", ">a &lt; b &amp; &quot;c&quot; \ufffd</text>", " mm</text>"}) {
    EXPECT_THAT(svg, HasSubstr(text));
  }
  EXPECT_EQ(occurrences(svg, "<clipPath"), 4);
  EXPECT_THAT(figure({"--hide", "scene"}), ::testing::AllOf(HasSubstr(">speed (mm/s)<"), Not(HasSubstr("<clipPath"))));
}

/// The block is carried once round a circle of 5 mm.
constexpr auto circling = R"json({"dt": 0.01, "duration": 1, "states": {"clock": {"initial": "0 s", "rate": 1}},
  "signals": {"across": "5 mm * sin(2 * pi * t)"},
  "actuators": [{"name": "h", "type": "hold", "body": "block", "translation": ["across", "5 mm * (1 - cos(2 * pi * t))"]}]})json";

TEST_F(Figures, PlotOneQuantityAgainstAnother) {
  write_scene(circling);
  const std::string svg = figure({"--hide", "scene", "--plot", "h.translation.y:across", "--plot", "speed:clock"});
  for (const char* text : {">h.translation.y (mm)<", ">across (mm)<", ">−4<", ">10<", ">speed (mm/s)<", ">clock (s)<"})
    EXPECT_THAT(svg, HasSubstr(text));
  EXPECT_THAT(svg, Not(HasSubstr(">time")));
  EXPECT_THAT(figure({"--plot", "all"}), HasSubstr(">clock (s)<"));
  expect_refusal({"render", "scene.json", "-o", "a.png", "--plot", "across:speed"}, R"(Write "speed.x" or "speed.y")");
  expect_refusal({"render", "scene.json", "-o", "a.png", "--plot", "acros:clock"}, R"(Did you mean "across"?)");
  expect_refusal({"render", "scene.json", "-o", "a.png", "--plot", "across:clok"}, R"(Did you mean "clock"?)");
}

TEST_F(Outputs, HaveTheStatesAfterTheProbes) {
  write_scene(circling);
  const std::string csv = made({"run", "scene.json", "--duration", "0.02", "--csv", "a.csv"}, "a.csv");
  EXPECT_THAT(csv, HasSubstr("speed.y (m/s),clock (s)\n"));
  EXPECT_THAT(csv, ::testing::EndsWith(",0.02\n"));
  EXPECT_EQ(pliant({"run", "scene.json", "--duration", "0.02", "--json"}).json()["states"]["clock"], 0.02);
}

TEST_F(Figures, ComeAsPdfAndAsAnimations) {
  write_scene();
  const Outcome pdf = pliant({"render", "scene.json", "-o", "a.PDF", "--width", "85mm", "--height", "60mm", "--mesh",
                              "--rest", "--forces", "--dark"});
  EXPECT_THAT(pdf.err, HasSubstr("85 by 60 mm"));
  EXPECT_THAT(read_file(folder_ / "a.PDF"), StartsWith("%PDF-"));
  const std::string gif = figure({"--frames", "6", "--width", "200"}, "a.gif");
  EXPECT_THAT(gif, StartsWith(std::string("GIF89a\xc8\0", 8)));
  EXPECT_THAT(gif, HasSubstr("NETSCAPE2.0"));
  EXPECT_EQ(occurrences(gif, std::string("\0\x21\xf9\x04", 4)), 6);  // the block that gives a frame its delay
}

TEST_F(Figures, DrawEveryKindOfActuatorAndCollider) {
  const std::string scene = PLIANT_SOURCE_DIR "/tests/web/every_kind.json";
  const std::string svg = made({"render", scene, "--time", "10ms", "-o", "a.svg"}, "a.svg");
  for (const char* colour : {"#e5392f", "#e0489f", "#0c9466", "#e06c00", "#8a4fe0", "#e7eaef", "#8792a3"})
    EXPECT_THAT(svg, HasSubstr(colour));
  EXPECT_THAT(svg, Not(HasSubstr("nan")));
}

TEST_F(Figures, FindMistakesBeforeTheRun) {
  write_scene(R"({"duration": 1e6, "gravity": [0, 0]})");
  write("few.txt", "1 2 3");
  const auto refuse = [&](Arguments options, const std::string& text) {
    options.insert(options.begin(), {"render", "scene.json", "-o", "a.png"});
    expect_refusal(options, text);
  };
  refuse({"-o", "a.jpg"}, R"(".png", ".svg", ".pdf" or ".gif")");
  refuse({"--plot", "sped.x"}, R"(Did you mean "speed.x"?)");
  refuse({"--field", "stres"}, R"(Did you mean "stress"?)");
  refuse({"--map", "rainbow"}, "the colour maps are");
  refuse({"--limits", "5:1"}, "the lower limit first");
  refuse({"--bounds", "0:0:1"}, "LEFT:BOTTOM:RIGHT:TOP");
  refuse({"--time", "2e6"}, "the run lasts from 0");
  refuse({"--width", "5"}, "a figure's side cannot be 5");
  refuse({"--values", "few.txt"}, "it has 3 numbers, and the scene 128 elements");
  refuse({"--sweep", "g=0:1:999"}, "room for 256 panels");
  EXPECT_THAT(names_in(), ElementsAre("few.txt"));
}

}  // namespace
}  // namespace pliant::testing
