#include "files/mesh_builder.hpp"

#include <algorithm>
#include <numeric>

#include "mesh/check.hpp"
#include "scene/limits.hpp"
#include "scene/wording.hpp"

namespace pliant::core {
namespace {

/// Ear clipping here is cubic in the number of corners, so that number is limited.
constexpr std::size_t max_corners = 64;
constexpr int max_members = 4 * limits::elements;

void check_count(const Cursor& place, std::size_t count, int limit, const char* things) {
  if (count < static_cast<std::size_t>(limit)) return;
  place.fail("the mesh has more than " + count_text(limit) + " " + things + ", which is the limit.");
}

/// Triangulates a polygon by ear clipping (Meisters, 1975), always taking the ear with the shortest diagonal.
void clip_ears(std::vector<int> corners, Mesh& mesh) {
  const std::vector<Vec2>& at = mesh.nodes;
  const auto turn = [&](int a, int b, int c) { return cross(at[b] - at[a], at[c] - at[a]); };
  double area = 0;
  for (std::size_t i = 2; i < corners.size(); ++i) area += turn(corners[0], corners[i - 1], corners[i]);
  if (area < 0) std::reverse(corners.begin(), corners.end());

  while (corners.size() > 3) {
    const std::size_t count = corners.size();
    const auto ear_at = [&](std::size_t i) {
      return Triangle{corners[(i + count - 1) % count], corners[i], corners[(i + 1) % count]};
    };
    std::size_t best = 0;  // If none fits, the polygon crosses itself, which check_mesh reports.
    double shortest = infinity;
    for (std::size_t i = 0; i < count; ++i) {
      const Triangle ear = ear_at(i);
      const double cut = norm(at[ear[2]] - at[ear[0]]);
      const double slack = 1e-9 * cut * cut;
      const auto is_inside = [&](int p) {
        if (p == ear[0] || p == ear[1] || p == ear[2]) return false;
        return min(turn(ear[0], ear[1], p), min(turn(ear[1], ear[2], p), turn(ear[2], ear[0], p))) >= -slack;
      };
      if (cut >= shortest || turn(ear[0], ear[1], ear[2]) <= slack) continue;
      if (std::any_of(corners.begin(), corners.end(), is_inside)) continue;
      best = i;
      shortest = cut;
    }
    mesh.triangles.push_back(ear_at(best));
    corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(best));
  }
  mesh.triangles.push_back({corners[0], corners[1], corners[2]});
}

/// `triangles` gives the range of triangles that each face was split into.
Group renumbered(const Group& group, const std::vector<int>& node_of_vertex, const std::vector<Range>& triangles,
                 const Mesh& mesh) {
  Group result;
  for (const int face : group.elements) {
    for (int k = 0; k < triangles[face].count; ++k) result.elements.push_back(triangles[face].first + k);
  }
  for (const int vertex : group.nodes) {
    if (node_of_vertex[vertex] >= 0) result.nodes.push_back(node_of_vertex[vertex]);
  }
  if (!result.nodes.empty()) {
    for (const int t : result.elements)
      result.nodes.insert(result.nodes.end(), mesh.triangles[t].begin(), mesh.triangles[t].end());
  }
  sort_unique(result.nodes);
  sort_unique(result.elements);
  return result;
}

}  // namespace

void refuse_as_3d(const Cursor& place, const std::string& evidence) {
  place.fail("this is a 3D mesh: " + evidence + "." + cure_for_3d);
}

void MeshBuilder::add_vertex(const Cursor& place, std::int64_t tag, const Point3& position) {
  check_count(place, positions_.size(), 3 * limits::elements, "vertices");
  if (!tags_.empty() && tag <= tags_.back().first) tags_ascend_ = false;
  tags_.emplace_back(tag, vertex_count());
  positions_.push_back(position);
  is_midside_.push_back(false);
}

int MeshBuilder::vertex(const Cursor& place, std::int64_t tag) {
  if (!tags_ascend_) {
    std::sort(tags_.begin(), tags_.end());
    const auto twin = std::adjacent_find(tags_.begin(), tags_.end(), [](auto a, auto b) { return a.first == b.first; });
    if (twin != tags_.end()) throw InputError("two vertices have the number " + std::to_string(twin->first) + ".");
    tags_ascend_ = true;
  }
  if (tags_.empty()) place.fail("an element comes before any vertex.");
  // Most files number their vertices with no gaps.
  const std::uint64_t guess = static_cast<std::uint64_t>(tag) - static_cast<std::uint64_t>(tags_[0].first);
  if (guess < tags_.size() && tags_[guess].first == tag) return tags_[guess].second;
  const auto found = std::lower_bound(tags_.begin(), tags_.end(), std::pair(tag, 0));
  if (found == tags_.end() || found->first != tag) {
    place.fail("there is no vertex " + std::to_string(tag) + ". The file's vertices are numbered from " +
               std::to_string(tags_[0].first) + " to " + std::to_string(tags_.back().first) + ".");
  }
  return found->second;
}

int MeshBuilder::add_face(const Cursor& place, std::span<const int> corners, std::span<const int> others) {
  if (corners.size() < 3) place.fail("a face needs at least three vertices. Is the file cut short?");
  if (corners.size() > max_corners) {
    place.fail("a face has more than " + std::to_string(max_corners) + " corners. Export the mesh as triangles.");
  }
  for (auto corner = corners.begin(); corner != corners.end(); ++corner) {
    if (std::find(corners.begin(), corner, *corner) != corner) place.fail("an element has the same vertex twice.");
  }
  check_count(place, corners_.size() - 2 * face_count(), limits::elements, "triangles");
  for (const int vertex : others) is_midside_[vertex] = true;
  corners_.insert(corners_.end(), corners.begin(), corners.end());
  starts_.push_back(count_of(corners_));
  return face_count() - 1;
}

std::span<const int> MeshBuilder::face(int index) const {
  return {corners_.data() + starts_[index], static_cast<std::size_t>(starts_[index + 1] - starts_[index])};
}

Group& MeshBuilder::group(const Cursor& place, const std::string& name) {
  if (!groups_.contains(name)) check_count(place, groups_.size(), limits::entries, "groups");
  return groups_[name];
}

void MeshBuilder::add_member(const Cursor& place, std::vector<int>& list, int index) {
  check_count(place, members_++, max_members, "members of groups");
  list.push_back(index);
}

/// For each face, the first that has its corners.
std::vector<int> MeshBuilder::find_originals() const {
  std::vector<int> originals(face_count());
  std::iota(originals.begin(), originals.end(), 0);
  if (!merges_) return originals;
  const auto precedes = [&](int a, int b) {
    return std::lexicographical_compare(face(a).begin(), face(a).end(), face(b).begin(), face(b).end());
  };
  std::vector<int> order = originals;
  std::stable_sort(order.begin(), order.end(), precedes);
  for (std::size_t i = 1; i < order.size(); ++i) {
    if (!precedes(order[i - 1], order[i])) originals[order[i]] = originals[order[i - 1]];
  }
  return originals;
}

MeshFile MeshBuilder::finish(Notes& notes) {
  std::vector<int> node_of_vertex(positions_.size(), -1);
  for (const int vertex : corners_) node_of_vertex[vertex] = 0;
  std::vector<Point3> used;
  int midside = 0;
  for (int vertex = 0; vertex < vertex_count(); ++vertex) {
    midside += node_of_vertex[vertex] < 0 && is_midside_[vertex];
    if (node_of_vertex[vertex] < 0) continue;
    node_of_vertex[vertex] = count_of(used);
    used.push_back(positions_[vertex]);
  }
  for (int& corner : corners_) corner = node_of_vertex[corner];
  Flattened flat = flatten(used, corners_, starts_, notes);
  MeshFile result;
  Mesh& mesh = result.mesh;
  mesh.nodes = std::move(flat.nodes);
  if (midside > 0) notes.emplace_back("took the corners of its higher-order elements, so curved edges are straight.");
  if (const int unused = vertex_count() - mesh.node_count() - midside; unused > 0) {
    notes.push_back("removed " + count_text(unused) + " unused " + (unused == 1 ? "vertex" : "vertices") +
                    ", and numbered the others anew.");
  }

  const std::vector<int> originals = find_originals();
  std::vector<Range> triangles(face_count());
  for (int f = 0; f < face_count(); ++f) {
    const std::span<const int> corners = face(f);
    triangles[f] = {mesh.triangle_count(), count_of(corners) - 2};
    if (originals[f] != f) {
      triangles[f] = triangles[originals[f]];
    } else if (corners.size() == 3) {
      mesh.triangles.push_back({corners[0], corners[1], corners[2]});
    } else {
      clip_ears({corners.begin(), corners.end()}, mesh);
    }
  }
  for (const auto& [name, group] : groups_) {
    Group kept = renumbered(group, node_of_vertex, triangles, mesh);
    if (!kept.nodes.empty() || !kept.elements.empty()) {
      result.groups[name] = std::move(kept);
    } else if (!group.nodes.empty()) {
      notes.push_back("left out the group " + in_quotes(name) + ", which is on no element.");
    }
  }
  try {
    check_mesh(mesh, "");
  } catch (const InputError& error) {
    std::string message = error.what();
    message += " (These numbers count from 0, and the file's unit is taken as 1 m.)";
    if (flat.thickness > 0) {
      message += " It is " + number_text(flat.thickness) + " thick: if it is a thin solid, export only one side.";
    }
    throw InputError(message);
  }
  return result;
}

MeshFile read_mesh_file(const File& file, const OpenFile& open, Notes& notes) {
  return reading(file.name, [&] {
    const Format format = format_of(file);
    if (!is_mesh(format)) throw InputError(R"(this is a mask, not a mesh. Give it as "pixels": {"image": …}.)");
    MeshBuilder mesh;
    if (format == Format::gmsh) read_gmsh(file, mesh);
    if (format == Format::obj) read_obj(file, mesh);
    if (format == Format::triangle) read_triangle(file, open, mesh);
    if (mesh.face_count() == 0) {
      throw InputError(format == Format::gmsh
                           ? "it has no triangles or quadrilaterals. Mesh it in 2D (gmsh -2). If it has physical "
                             "groups, add a Physical Surface: Gmsh saves only what is in a group."
                           : "it has no faces. Is it cut short, or only an outline?");
    }
    return mesh.finish(notes);
  });
}

}  // namespace pliant::core
