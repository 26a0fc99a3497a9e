// Reading, changing, building and saving scenes.

#include <unistd.h>

#include <filesystem>

#include "core/scene/scenes.hpp"
#include "pliant/definitions.hpp"
#include "scene/document.hpp"
#include "scene/limits.hpp"

namespace pliant::core {
namespace {

using testing::HasSubstr;
namespace fs = std::filesystem;

std::string tidied(const std::string& text) { return Scene::parse(text).to_json(); }

std::string utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8);
  }
  return bytes;
}

TEST(SceneText, ReadsAsPeopleSaveIt) {
  const std::string clean = R"({"pliant": 2, "title": "é – // a,] \" /*", "gravity": [0, 1]})";
  const std::u16string wide = uR"({"pliant": 2, "title": "é – // a,] \" /*", "gravity": [0, 1]})";
  const std::string title = R"("title": "é – // a,] \" /*")";
  for (const std::string& text : {
           "\xef\xbb\xbf" + clean,
           utf16(wide, false),
           utf16(wide, true),
           utf16(u"\ufeff" + wide, false),
           utf16(u"\ufeff" + wide, true),
           std::string("{\"pliant\": 2, \"title\": \"\xe9 \x96 // a,] \\\" /*\", \"gravity\": [0, 1]}"),
           "// it's \"new\r\n{\"pliant\": 2, /* * / */\r\n" + title + ",\r\n\"gravity\": [0, 1]} // end",
           "{\"pliant\": 2, // old Mac\r" + title + ",\r\"gravity\": [0, 1]}",
           "{\"pliant\":\u00a01," + title + ", \"gravity\": [0, 1, /* z */ ], // last\n}",
       }) {
    EXPECT_EQ(tidied(text), tidied(clean)) << text;
  }
  EXPECT_THAT(tidied(clean), HasSubstr(title));
  EXPECT_THAT(tidied(utf16(u"{\"pliant\": 2, \"title\": \"🐛\"}", false)), HasSubstr("🐛"));
}

TEST(SceneText, SaysWhereAndWhyItIsBroken) {
  const std::string start = "{\n  \"pliant\": 2,\r\n";
  const std::vector<std::array<std::string, 3>> cases = {
      {start + "\"dt\": 1\n\"damping\": 2}", "line 4: ", "a comma or a } is missing"},
      {start + "\"gravity\": [0 1]}", "line 3: ", "a comma or a ] is missing"},
      {start + "\"gravity\": [0, 1}", "line 3: ", "a comma or a ] is missing"},
      {start + "\"gravity\": [,]}", "line 3: ", "a value should come here"},
      {start + "\"gravity\": [1,,]}", "line 3: ", "a value should come here"},
      {start + "/* a\nb */ \"dt\": 2 mm}", "line 4: ", "numbers with units in double quotes"},
      {start + "\"dt\": NaN}", "line 3: ", "not a JSON value"},
      {start + "\"dt\": .5}", "line 3: ", "write 0.5"},
      {start + "\"dt\": 1.}", "line 3: ", "incomplete"},
      {start + "\"dt\": 1e999}", "line 3: ", "too large"},
      {start + "\"dt\" 1}", "line 3: ", "a : should follow"},
      {start + "dt: 1}", "line 3: ", "a key in double quotes"},
      {start + "title: 1}", "line 3: ", "a key in double quotes"},
      {start + "'dt': 1}", "line 3: ", "straight double quotes"},
      {start + "\"title\": “a”}", "line 3: ", "straight double quotes"},
      {start + "# note\n}", "line 3: ", "starts with //"},
      {start + "\"title\": \"a\n}", "line 3: ", "on the same line"},
      {start + "\"title\": \"C:\\data\"}", "line 3: ", "backslash"},
      {start + "\"dt\": 1\n\n", "line 3: ", "ends too early"},
      {start + "\"title\": \"a\\", "line 3: ", "ends too early"},
      {start + "\"dt\": 1}}", "line 3: ", "after the scene's last }"},
      {start + "\"dt\": 1/2}", "line 3: ", "expressions and numbers with units in double quotes"},
      {start + "\"dt\": 1.8e308}", "line 3: ", "too large"},
      {start + "\"title\": \"\\udc00\"}", "line 3: ", "half of a character"},
      {start + "/* dt", "line 3: ", "never ends"},
      {start + "\"a\": [{}, {\"mu\": 1,\n\"mu\": 1}]}", "line 4: a[1].mu: ", "appears twice"},
      {start + "\"a\": " + std::string(100000, '['), "line 3: ", "limit of 64"},
      {std::string("\x89PNG\r\n\x1a\n\0\0", 10), "offset 8: ", "not a text file"},
      {std::string("{\0}", 3), "", "cut short"},
      {"```json\n{}\n```", "line 1: ", "pasted with the scene"},
      {" // nothing\n", "", "the scene is empty"},
      {"", "", "the scene is empty"},
      {"[1]", "", "a scene must be an object"},
      {"{}", "pliant: ", "format version"},
      {"{\"pliant\": 3, \"future\": 1}", "pliant: ", "format version 3, which is later"},
      {"{\"pliant\": 0}", "pliant: ", "must be 2"},
  };
  for (const auto& row : cases) {
    EXPECT_THAT(complaint_of([&] { Scene::parse(row[0]); }), AllOf(testing::StartsWith(row[1]), HasSubstr(row[2])))
        << row[0].substr(0, 80);
  }
}

TEST(SceneText, IsRefusedAtTheFirstEntryTooMany) {
  std::string list = "{\n\"list\": [\n";
  for (int i = 0; i <= limits::elements; ++i) list += "0,";
  EXPECT_EQ(complaint_of([&] { Scene::parse(list); }),
            "line 2: `\"list\": [` has more than the limit of 4,000,000 entries.");
  std::string keys = R"({"pliant": 2,)";
  for (int i = 1; i < limits::entries; ++i) keys += "\"x-" + std::to_string(i) + "\": 0,";
  EXPECT_NO_THROW(Scene::parse(keys + "}"));
  EXPECT_THAT(complaint_of([&] { Scene::parse(keys + R"("x-last": 0})"); }), HasSubstr("limit of 10,000 entries"));
}

TEST(SceneText, HasItsNumbersCorrectlyRounded) {
  const Json numbers = read_json(
      "[9007199254740993.0, 9007199254740993.00000000000000000001, 2.2250738585072011e-308, 2.4703282292062328e-324,"
      " 1e-400, 123456789012345678901234567890, -9223372036854775809, 0.9868011474609375]");
  EXPECT_THAT(numbers.get<std::vector<double>>(),
              testing::ElementsAre(0x1p53, 0x1p53 + 2, 0x0.fffffffffffffp-1022, 0x1p-1074, 0,
                                   123456789012345678901234567890.0, -0x1p63, 0.9868011474609375));
}

TEST(SceneText, IsRefusedWhereverItIsCutShort) {
  const std::string text = "{\"pliant\": 2, /* é */ \"x-é\": [\"\\u00e9\\\"\", -1.5e3, true, {},], // c\n}";
  EXPECT_NO_THROW(Scene::parse(text));
  for (std::size_t size = 0; size < text.size(); ++size) EXPECT_THROW(Scene::parse(text.substr(0, size)), InputError);
}

TEST(SceneText, KeepsOrderExpressionsExtensionsAndBits) {
  const std::string text = json(
      "{\n  '$schema': 'scene.schema.json',\n  'dt': '2 ms',\n  'pliant': 2,\n"
      "  'x-mine': {'z': [0.1, 1e-300, 0.30000000000000004, 18446744073709551615], 'a': null, 'b': []}\n}\n");
  EXPECT_EQ(tidied(text), text);
}

TEST(SceneChanges, SetAValueByItsPath) {
  const Scene original = block("'parameters': {'P': 1, 'Q': {'value': 2, 'max': 3}}");
  Scene scene = original;
  scene.set("dt", "1 ms");
  scene.set("solver.method", "newton");
  scene.set("bodies[0].pixels.grid[1]", 5);
  scene.set_parameter("P", "18 kPa");
  scene.set_parameter("Q", 2.5);
  EXPECT_EQ(scene.to_json(), block("'parameters': {'P': '18 kPa', 'Q': {'value': 2.5, 'max': 3}}, 'dt': '1 ms', "
                                   "'solver': {'method': 'newton'}",
                                   "'pixels': {'grid': [8, 5]}")
                                 .to_json());
  EXPECT_EQ(compile(original).layout.parameters[0].value, 1);
}

TEST(SceneChanges, ThatAreRefusedChangeNothing) {
  Scene scene = block("'parameters': {'load': 1}");
  const std::string before = scene.to_json();
  for (const char* path :
       {"", "bodies[1].mu", "bodies.mu", "bodies[x]", "bodies[0", "new[0]", "pliant.a", "a..b", "a."}) {
    EXPECT_THAT(complaint_of([&] { scene.set(path, 1); }), HasSubstr("no such place")) << path;
  }
  EXPECT_THAT(complaint_of([&] { scene.set_parameter("laod", 1); }), HasSubstr("Did you mean \"load\"?"));
  EXPECT_THAT(complaint_of([&] { scene.set("solver.tolerance", infinity); }), HasSubstr("must be finite"));
  EXPECT_THAT(complaint_of([&] { scene.set("title", "\xff"); }), HasSubstr("\"\\xff\" is not UTF-8"));
  EXPECT_THAT(complaint_of([&] { scene.add(parts::Parameter{"load", 2}); }), HasSubstr("parameters.load: "));
  EXPECT_THAT(complaint_of([&] {
                scene.add(parts::Pin{.at = {0, not_a_number()}});
              }),
              HasSubstr("actuators[0].at[1]: "));
  EXPECT_EQ(scene.to_json(), before);
}

TEST(SceneFiles, SaveLoadAndFailClearly) {
  const fs::path folder = fs::path(testing::TempDir()) / ("pliant_scene_files_" + std::to_string(getpid()));
  fs::create_directories(folder);
  const fs::path file = folder / "scène.json";
  Scene().save(file);
  fs::create_symlink(file, folder / "link.json");
  block().save(folder / "link.json");
  EXPECT_EQ(Scene::load(file).to_json(), block().to_json());
  EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 2);

  EXPECT_THAT(complaint_of([&] { Scene::load(folder / "none.json"); }), HasSubstr("none.json\": No such file"));
  EXPECT_THAT(complaint_of([&] { Scene::load(folder); }), HasSubstr("directory"));
  EXPECT_THAT(complaint_of([&] { block().save(folder / "none" / "a.json"); }), HasSubstr("cannot write"));
  fs::resize_file(file, limits::file_bytes + 1);
  EXPECT_THAT(complaint_of([&] { Scene::load(file); }), HasSubstr("limit of 128 MiB"));
  fs::remove_all(folder);
}

}  // namespace
}  // namespace pliant::core
