#include "files.hpp"

#include <cmath>
#include <cstdio>
#include <ctime>
#include <map>
#include <string>

#include "model/compile.hpp"

namespace pliant::bench {
namespace {

using FileSet = std::map<std::string, std::string>;

/// A square of 2 · side² triangles, whose nodes are off their grid and have all their digits.
FileSet square_meshes(int side) {
  const int stride = side + 1;
  const std::string node_count = std::to_string(stride * stride);
  const std::string count = std::to_string(2 * side * side);
  std::string nodes, elements, corners, obj;
  for (int i = 0; i < stride * stride; ++i) {
    const int column = i / stride;
    char place[64];
    std::snprintf(place, sizeof place, " %.16g %.16g 0\n", (column + std::sin(i) / 9) / side,
                  (i % stride + std::cos(i) / 9) / side);
    nodes += std::to_string(i + 1) + place;
    obj += std::string("v") + place;
  }
  for (int t = 0; t < 2 * side * side; ++t) {
    const int first = t / 2 / side * stride + t / 2 % side + 1;
    const std::string three = ' ' + std::to_string(first) + ' ' + std::to_string(first + stride + t % 2) + ' ' +
                              std::to_string(first + 1 + (t % 2 == 0 ? stride : 0)) + '\n';
    elements += std::to_string(t + 1) + " 2 2 1 1" + three;
    corners += std::to_string(t + 1) + three;
    obj += 'f' + three;
  }
  return {{"a.msh", "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n$Nodes\n" + node_count + '\n' + nodes +
                        "$EndNodes\n$Elements\n" + count + '\n' + elements + "$EndElements\n"},
          {"a.obj", obj},
          {"a.node", node_count + " 2 0 1\n" + nodes},
          {"a.ele", count + " 3 0\n" + corners}};
}

struct Seconds {
  double reading;
  double compiling;
};

Seconds time_mesh(const FileSet& files, const std::string& name) {
  const auto now = [] { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; };
  Scene scene = Scene::parse(R"({"pliant": 2, "bodies": [{"name": "b", "mesh": {"file": ")" + name + "\"}}]}");
  const double start = now();
  scene.read_files([&](const std::string& wanted) { return files.at(wanted); });
  const double read = now();
  core::compile(scene);
  return {read - start, now() - read};
}

}  // namespace

void bench_files() {
  std::printf("\n%-16s %30s %28s\n", "files", "seconds to read and check", "and to compile the scene");
  std::printf("%-16s %10s %11s %7s %9s %10s %7s\n", "triangles", "100,352", "1,002,528", "ratio", "100,352",
              "1,002,528", "ratio");
  const FileSet small = square_meshes(224);
  const FileSet large = square_meshes(708);
  for (const char* name : {"a.msh", "a.obj", "a.node"}) {
    const Seconds few = time_mesh(small, name);
    const Seconds many = time_mesh(large, name);
    std::printf("%-16s %10.2f %11.2f %6.1fx %9.2f %10.2f %6.1fx\n", name + 1, few.reading, many.reading,
                many.reading / few.reading, few.compiling, many.compiling, many.compiling / few.compiling);
    std::fflush(stdout);
  }
}

}  // namespace pliant::bench
