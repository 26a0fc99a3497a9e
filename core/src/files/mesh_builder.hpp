#pragma once

// What the readers of the mesh formats share.

#include <cstdint>
#include <span>
#include <utility>

#include "files/cursor.hpp"
#include "files/mesh_file.hpp"
#include "files/plane.hpp"

namespace pliant::core {

/// Collects a file's vertices, faces and groups, and makes a planar triangle mesh of them. It allocates only for what
/// has been read, never for a declared count, and reports errors at the cursor's position.
class MeshBuilder {
 public:
  /// `tag` is the number by which the file refers to it.
  void add_vertex(const Cursor& place, std::int64_t tag, const Point3& position);
  [[nodiscard]] int vertex_count() const { return count_of(positions_); }
  /// The index of a vertex that has been added.
  int vertex(const Cursor& place, std::int64_t tag);

  /// A polygon, and the other nodes of a higher-order one. Returns its index.
  int add_face(const Cursor& place, std::span<const int> corners, std::span<const int> others = {});
  [[nodiscard]] int face_count() const { return count_of(starts_) - 1; }

  /// Makes it if it is new. Its `elements` are faces here, in any order.
  Group& group(const Cursor& place, const std::string& name);
  /// Appends to a group's `nodes` or `elements`, within the limit on all groups' members.
  void add_member(const Cursor& place, std::vector<int>& list, int index);

  /// Keeps one of each set of equal faces, in all their groups.
  void merge_repeated_faces() { merges_ = true; }

  MeshFile finish(Notes& notes);

 private:
  [[nodiscard]] std::span<const int> face(int index) const;
  [[nodiscard]] std::vector<int> find_originals() const;

  std::vector<Point3> positions_;
  std::vector<bool> is_midside_;
  std::vector<std::pair<std::int64_t, int>> tags_;  ///< each with its vertex
  bool tags_ascend_ = true;
  std::vector<int> corners_;
  std::vector<int> starts_{0};  ///< of each face in `corners_`, and then their end
  std::map<std::string, Group> groups_;
  int members_ = 0;
  bool merges_ = false;
};

void read_gmsh(const File& file, MeshBuilder& mesh);
void read_obj(const File& file, MeshBuilder& mesh);
void read_triangle(const File& file, const OpenFile& open, MeshBuilder& mesh);

[[noreturn]] void refuse_as_3d(const Cursor& place, const std::string& evidence);

}  // namespace pliant::core
