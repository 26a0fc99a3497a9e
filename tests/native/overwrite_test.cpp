// No command writes over a file that it reads.

#include <map>

#include "native/program.hpp"

namespace pliant::testing {
namespace {

class Overwriting : public Program {
 protected:
  /// scene.json, which would outlast the test, has a body from a picture, one from a grid and one from two files.
  void SetUp() override {
    Program::SetUp();
    std::filesystem::copy(PLIANT_SOURCE_DIR "/tests/docs/samples/finger.png", folder_);
    std::filesystem::create_directory(folder_ / "art");
    write("art/mask.csv", "1,1\n1,1\n");
    write("wedge.node", "3 2\n0 1 1\n1 1.01 1\n2 1 1.01\n");
    write("wedge.ele", "1 3\n0 0 1 2\n");
    write("table.csv", "g\n1\n2\n");
    write_scene(R"({"duration": 1e6, "gravity": [0, 0], "bodies": [
      {"name": "finger", "pixels": {"image": "finger.png", "size": [0.08, 0.02], "center": [0, 0.5]}},
      {"name": "block", "pixels": {"image": "art\\mask.csv", "size": [0.02, 0.02]}},
      {"name": "wedge", "mesh": {"file": "wedge.node"}}]})");
  }

  [[nodiscard]] std::map<std::filesystem::path, std::string> contents() const {
    std::map<std::filesystem::path, std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder_)) {
      files[entry.path()] = entry.is_regular_file() ? read_file(entry.path()) : "";
    }
    for (const char* own : {"stdout", "stderr"}) files.erase(folder_ / own);
    return files;
  }

  /// Runs a line of arguments, which must change nothing.
  void refuses(const std::string& line, const std::string& text = "the command reads this file") {
    SCOPED_TRACE(line);
    const auto before = contents();
    const Outcome outcome = shell("exec \"$0\" " + line);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, ::testing::HasSubstr(text));
    EXPECT_TRUE(contents() == before);
  }

  const std::string search_ = "optimize scene.json --minimize speed.y --vary g=0:20 ";
};

TEST_F(Overwriting, SparesWhatASceneNames) {
  refuses("render scene.json -o finger.png");
  for (const std::string file : {"scene.json", "finger.png", "art/mask.csv", "wedge.node", "wedge.ele"}) {
    refuses("run scene.json --csv " + file);
    refuses("pack scene.json --overwrite -o " + file);
    refuses("batch scene.json --overwrite --out " + file);
    refuses(search_ + "--overwrite --out " + file);
    refuses(search_ + "--overwrite --history " + file);
  }
  refuses("import wedge.node --overwrite -o wedge.ele");
  refuses("import finger.png --overwrite -o finger.png");
}

TEST_F(Overwriting, PutsNoTableInThePlaceOfAnotherScene) {
  std::filesystem::copy(folder_ / "scene.json", folder_ / "other.json");
  refuses("run --csv other.json scene.json", "would replace a JSON file");
}

TEST_F(Overwriting, SeesThroughLinksAndSpellings) {
  std::filesystem::create_symlink("finger.png", folder_ / "soft.svg");
  std::filesystem::create_hard_link(folder_ / "finger.png", folder_ / "hard.html");
  std::filesystem::create_directory_symlink("art", folder_ / "linked");
  refuses("outline scene.json -o soft.svg");
  refuses("export scene.json -o hard.html");
  refuses("run scene.json --csv linked/mask.csv");
  refuses("render \"$PWD/scene.json\" -o art/../finger.png");
}

TEST_F(Overwriting, SparesTablesAndTheFilesOfAFaultyScene) {
  refuses("batch scene.json --table - --out table.csv --overwrite < table.csv");
  std::filesystem::create_symlink("table.csv", folder_ / "a.svg");
  refuses("render scene.json --table table.csv -o a.svg");
  refuses("render scene.json --values table.csv -o a.svg");
  write("faulty.json",
        R"({"pliant": 2, "bodies": [{"mesh": {"file": "gone.msh"}}, {"pixels": {"image": "table.csv"}}]})");
  refuses("batch scene.json faulty.json --out table.csv --overwrite");
}

TEST_F(Overwriting, KnowsTheFilesThatComeWithAnOutput) {
  std::filesystem::copy(folder_ / "scene.json", folder_ / "art/step_3.vtu");
  std::filesystem::create_symlink("art/step_3.vtu", folder_ / "odd.json");
  refuses("run odd.json --vtk art/");
  std::filesystem::create_symlink("finger.png", folder_ / "best.history.csv");
  refuses(search_ + "--overwrite --out best.json");
  std::filesystem::create_symlink("finger.png", folder_ / "h.csv.gradients");
  refuses("optimize scene.json --minimize speed.y --fill block --history h.csv");
}

TEST_F(Overwriting, KeepsTwoOutputsApart) {
  for (const std::string file : {"v", "v/run.pvd", "./v/step_07.vtu"}) {
    refuses("run scene.json --vtk v/ --csv " + file, "would write one file");
  }
  std::filesystem::create_symlink("best.json", folder_ / "h.csv");  // to a file that is yet to be written
  refuses(search_ + "--out best.json --history h.csv", "would write one file");
  EXPECT_EQ(pliant({"run", "scene.json", "--duration", "10ms", "--vtk", "art", "--csv", "art/probes.csv"}).status, 0);
}

TEST_F(Overwriting, AddsToAFileThatTheShellAddsTo) {
  write_scene(R"({"duration": 0.01, "probes": []})");
  write("log.csv", "earlier\n");
  EXPECT_EQ(shell(R"(exec "$0" run scene.json --csv - >> log.csv)").status, 0);
  EXPECT_EQ(read_file(folder_ / "log.csv"), "earlier\nt (s)\n0\n0.01\n");
  refuses("run scene.json --csv - >> scene.json");
}

TEST_F(Overwriting, AnotherSceneNeedsAsking) {
  write("other.json", R"({"pliant": 2})");
  refuses("pack scene.json -o other.json", "add --overwrite");
  refuses("import finger.png -o other.json", "add --overwrite");
  refuses(search_ + "--out other.json", "--overwrite to replace it");
  refuses(search_ + "--out other.json --history table.csv --resume", "its scene is not that of this search");
  EXPECT_EQ(pliant({"pack", "scene.json", "-o", "other.json", "--overwrite"}).status, 0);
  EXPECT_EQ(read_file(folder_ / "other.json"), pliant({"pack", "scene.json"}).out);
}

}  // namespace
}  // namespace pliant::testing
