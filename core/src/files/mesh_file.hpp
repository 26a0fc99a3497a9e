#pragma once

// Meshes as other programs save them.

#include <map>
#include <string>
#include <vector>

#include "files/file.hpp"
#include "mesh/mesh.hpp"

namespace pliant::core {

/// Indices, ascending. With no nodes of its own, its nodes are the corners of its elements.
struct Group {
  std::vector<int> nodes;
  std::vector<int> elements;
};

struct MeshFile {
  Mesh mesh;  ///< sound, and in the file's own units
  std::map<std::string, Group> groups;
};

/// Reads Gmsh, OBJ or Triangle. `open` finds the other half of Triangle's pair. Throws FileError.
MeshFile read_mesh_file(const File& file, const OpenFile& open, Notes& notes);

/// The .ele for a .node, and the .node for an .ele.
std::string other_triangle_file(const std::string& name);

}  // namespace pliant::core
