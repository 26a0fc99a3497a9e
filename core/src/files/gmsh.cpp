// Gmsh's MSH format, versions 2.2 and 4.1 as text or binary, and version 1.

#include <algorithm>
#include <set>

#include "files/mesh_builder.hpp"
#include "scene/encoding.hpp"
#include "scene/limits.hpp"
#include "scene/wording.hpp"

namespace pliant::core {
namespace {

struct ElementType {
  int number;
  int dimension;
  int corners;  ///< They come first among its nodes.
  int nodes;
};

/// Up to the fifth order.
constexpr ElementType element_types[] = {
    {15, 0, 1, 1},  {1, 1, 2, 2},   {8, 1, 2, 3},   {26, 1, 2, 4},  {27, 1, 2, 5},  {28, 1, 2, 6},
    {2, 2, 3, 3},   {9, 2, 3, 6},   {20, 2, 3, 9},  {21, 2, 3, 10}, {22, 2, 3, 12}, {23, 2, 3, 15},
    {24, 2, 3, 15}, {25, 2, 3, 21}, {3, 2, 4, 4},   {16, 2, 4, 8},  {10, 2, 4, 9},  {39, 2, 4, 12},
    {36, 2, 4, 16}, {40, 2, 4, 16}, {37, 2, 4, 25}, {41, 2, 4, 20}, {38, 2, 4, 36},
};
constexpr int solid_types[] = {4, 5, 6, 7, 11, 12, 13, 14, 17, 18, 19, 29, 30, 31, 92, 93};

class GmshReader {
 public:
  GmshReader(std::string_view bytes, MeshBuilder& mesh) : in_(bytes), mesh_(mesh) {}

  void read() {
    std::set<std::string> seen;
    while (!in_.at_end()) {
      const std::string section(in_.word("a section"));
      if (!section.starts_with('$'))
        in_.fail("expected a section, such as $Nodes, but found " + in_quotes(section) + ".");
      in_.rest_of_line();
      if (seen.empty() && section == "$NOD") version_ = 1;
      const std::string end = (version_ == 1 ? "$END" : "$End") + section.substr(1);
      if (!read_section(section)) {
        in_.skip_past(end);
      } else if (!seen.insert(section).second) {
        in_.fail("there is a second " + section + ". Save one mesh in a file.");
      } else if (const std::string_view word = in_.word(end); word != end) {
        in_.fail("expected " + end + ", but found " + in_quotes(word.substr(0, 40)) + ". A count before it is wrong.");
      }
    }
    const std::string elements = version_ == 1 ? "$ELM" : "$Elements";
    if (!seen.contains(elements)) in_.fail("the file ends with no " + elements + ". It is cut short, or has no mesh.");
    name_groups();
  }

 private:
  using Key = std::pair<std::int64_t, std::int64_t>;  // a dimension and a tag

  bool read_section(const std::string& section) {
    if (section == "$MeshFormat") {
      read_format();
    } else if (section == "$PhysicalNames") {
      read_names();
    } else if (section == "$Entities" && version_ == 4) {
      read_entities();
    } else if (section == "$PartitionedEntities") {
      in_.fail("this mesh is partitioned. Save it whole.");
    } else if (section == "$Nodes" || section == "$NOD") {
      version_ == 4 ? read_node_blocks() : read_node_list(false);
    } else if (section == "$ParametricNodes") {
      read_node_list(true);
    } else if (section == "$Elements" || section == "$ELM") {
      version_ == 4 ? read_element_blocks() : read_element_list();
    } else {
      return false;
    }
    return true;
  }

  // The format's int, size_t and double.
  std::int64_t integer(std::string_view what) {
    const std::int64_t value = binary_ ? in_.read_int(4, what) : in_.integer(what);
    if (value < INT32_MIN || value > INT32_MAX) in_.fail(std::string(what) + " is too large.");
    return value;
  }
  std::int64_t size(std::string_view what) {
    const std::int64_t value = binary_ ? in_.read_int(size_bytes_, what) : in_.integer(what);
    if (value < 0) in_.fail(std::string(what) + " is negative.");
    return value;
  }
  double real(std::string_view what) { return binary_ ? in_.read_float(8, what) : in_.number(what); }
  Point3 position() { return {real("a node's x"), real("a node's y"), real("a node's z")}; }

  /// This is text even in a binary file.
  std::int64_t count_line(std::string_view what) {
    const std::int64_t count = in_.integer(what);
    if (count < 0) in_.fail(std::string(what) + " is negative.");
    in_.rest_of_line();
    return count;
  }

  void read_format() {
    const double version = in_.number("the format's version");
    version_ = version == 4.1 ? 4 : 2;
    if (version_ == 2 && (version < 2 || version > 2.2)) {
      in_.fail("this is version " + number_text(version) +
               " of Gmsh's format. Save it as 4.1 or 2.2: gmsh -format msh41.");
    }
    binary_ = in_.integer("0 for text or 1 for binary") != 0;
    const std::int64_t data_size = in_.integer("the size of a number");
    if (!binary_) return;
    if (data_size != 8 && !(data_size == 4 && version_ == 4)) in_.fail("the size of a number must be 8 bytes.");
    size_bytes_ = static_cast<int>(data_size);
    in_.rest_of_line();
    const std::string_view one = in_.take(4, "the number 1");
    in_.begin_binary(one[3] == 1);
    if (one != std::string_view("\1\0\0\0", 4) && one != std::string_view("\0\0\0\1", 4)) {
      in_.fail("the header says that the file is binary, but it is not. Was it copied as text?");
    }
  }

  void read_names() {
    for (std::int64_t left = count_line("the number of names"); left > 0; --left) {
      const Key key{in_.integer("a group's dimension"), in_.integer("a group's number")};
      std::string_view name = trimmed(in_.rest_of_line());
      if (name.size() >= 2 && name.starts_with('"') && name.ends_with('"')) name = name.substr(1, name.size() - 2);
      if (!name.empty() && name.find('\0') == name.npos) names_[key] = to_utf8(name);
    }
  }

  void read_entities() {
    std::array<std::int64_t, 4> counts{};
    for (std::int64_t& count : counts) count = size("a number of entities");
    for (int dimension = 0; dimension < 4; ++dimension) {
      for (std::int64_t left = counts[dimension]; left > 0; --left) {
        std::vector<std::int64_t>& groups = groups_of_entity_[{dimension, integer("an entity's number")}];
        // An entity with no mesh has bounds that overflow as text.
        for (int k = dimension == 0 ? 3 : 6; k > 0; --k) binary_ ? in_.take(8, "a bound") : in_.word("a bound");
        for (std::int64_t k = size("a number of groups"); k > 0; --k) groups.push_back(integer("a group's number"));
        if (dimension == 0) continue;
        for (std::int64_t k = size("a number of borders"); k > 0; --k) integer("a border's number");
      }
    }
  }

  void read_node_list(bool parametric) {
    for (std::int64_t left = count_line("the number of nodes"); left > 0; --left) {
      const std::int64_t tag = integer("a node's number");
      mesh_.add_vertex(in_, tag, position());
      if (!parametric) continue;
      const std::int64_t dimension = integer("a node's dimension");
      integer("a node's entity");
      for (std::int64_t k = dimension % 3; k > 0; --k) real("a node's parameter");
    }
  }

  std::int64_t count_blocks() {
    const std::int64_t blocks = size("the number of blocks");
    for (const char* what : {"the total count", "the lowest number", "the highest number"}) size(what);
    return blocks;
  }

  void read_node_blocks() {
    for (std::int64_t blocks = count_blocks(); blocks > 0; --blocks) {
      const std::int64_t dimension = integer("a block's dimension");
      integer("a block's entity");
      const bool parametric = integer("0 or 1 for parametric nodes") != 0;
      std::vector<std::int64_t> tags;
      for (std::int64_t left = size("a number of nodes"); left > 0; --left) tags.push_back(size("a node's number"));
      for (const std::int64_t tag : tags) {
        mesh_.add_vertex(in_, tag, position());
        for (std::int64_t k = parametric ? dimension : 0; k > 0; --k) real("a node's parameter");
      }
    }
  }

  const ElementType& element_type() {
    const std::int64_t number = integer("an element's type");
    for (const ElementType& type : element_types) {
      if (type.number == number) return type;
    }
    if (std::find(std::begin(solid_types), std::end(solid_types), number) != std::end(solid_types)) {
      refuse_as_3d(in_, "it has volume elements, such as tetrahedra");
    }
    in_.fail("elements of type " + std::to_string(number) + " are not read. Save triangles or quadrilaterals.");
  }

  void read_element(const ElementType& type, std::span<const std::int64_t> groups) {
    nodes_.clear();
    for (int k = 0; k < type.nodes; ++k) {
      nodes_.push_back(mesh_.vertex(in_, version_ == 4 ? size("an element's node") : integer("an element's node")));
    }
    const std::span<const int> corners = std::span<const int>(nodes_).first(type.corners);
    const int face = type.dimension == 2 ? mesh_.add_face(in_, corners, nodes_) : -1;
    for (const std::int64_t tag : groups) {
      if (tag == 0) continue;
      Group& group = groups_[{type.dimension, std::abs(tag)}];  // The sign is an orientation.
      if (groups_.size() > limits::entries) in_.fail("there are more than " + count_text(limits::entries) + " groups.");
      if (face >= 0) {
        mesh_.add_member(in_, group.elements, face);
      } else {
        for (const int node : corners) mesh_.add_member(in_, group.nodes, node);
      }
    }
  }

  /// The first of an element's tags is its physical group.
  void read_tagged_element(const ElementType& type, std::int64_t tags) {
    const std::int64_t group = tags > 0 ? integer("an element's group") : 0;
    for (; tags > 1; --tags) integer("an element's tag");
    if (version_ == 1 && integer("a number of nodes") != type.nodes) {
      in_.fail("an element of type " + std::to_string(type.number) + " has " + std::to_string(type.nodes) +
               " nodes, but this one counts otherwise.");
    }
    read_element(type, {&group, 1});
  }

  void read_element_list() {
    for (std::int64_t left = count_line("the number of elements"); left > 0;) {
      if (!binary_) integer("an element's number");
      const ElementType& type = element_type();
      const std::int64_t run = binary_ ? integer("a number of elements") : 1;
      if (run < 1 || run > left) in_.fail("a run of " + std::to_string(run) + " elements does not fit their count.");
      const std::int64_t tags = version_ == 1 ? 2 : integer("a number of tags");
      for (std::int64_t k = 0; k < run; ++k, --left) {
        if (binary_) integer("an element's number");
        read_tagged_element(type, tags);
      }
    }
    // These versions list an element once for each group that it is in.
    const auto is_surface = [](const auto& group) { return group.first.first == 2; };
    if (std::count_if(groups_.begin(), groups_.end(), is_surface) > 1) mesh_.merge_repeated_faces();
  }

  void read_element_blocks() {
    for (std::int64_t blocks = count_blocks(); blocks > 0; --blocks) {
      const Key entity{integer("a block's dimension"), integer("a block's entity")};
      const ElementType& type = element_type();
      const std::vector<std::int64_t>& groups = groups_of_entity_[entity];
      for (std::int64_t left = size("a number of elements"); left > 0; --left) {
        size("an element's number");
        read_element(type, groups);
      }
    }
  }

  /// An unnamed group is called by its number, or as "curve 1" if groups of other dimensions have that number too.
  void name_groups() {
    constexpr const char* dimensions[] = {"point ", "curve ", "surface "};
    for (const auto& [key, members] : groups_) {
      const auto [dimension, tag] = key;
      int namesakes = 0;
      for (int d = 0; d < 3; ++d) namesakes += groups_.contains({d, tag}) && !names_.contains({d, tag});
      const std::string number = (namesakes > 1 ? dimensions[dimension] : "") + std::to_string(tag);
      Group& group = mesh_.group(in_, names_.contains(key) ? names_[key] : number);
      append(group.nodes, members.nodes);
      append(group.elements, members.elements);
    }
  }

  Cursor in_;
  MeshBuilder& mesh_;
  int version_ = 2;
  bool binary_ = false;
  int size_bytes_ = 8;
  std::map<Key, std::string> names_;
  std::map<Key, std::vector<std::int64_t>> groups_of_entity_;
  std::map<Key, Group> groups_;
  std::vector<int> nodes_;  // of the element that is being read
};

}  // namespace

void read_gmsh(const File& file, MeshBuilder& mesh) {
  const bool is_binary =
      (file.bytes.starts_with("$M") || file.bytes.starts_with("$C")) && file.bytes.find('\0') != std::string::npos;
  if (is_binary) return GmshReader(file.bytes, mesh).read();
  const std::string text = text_of(file);
  GmshReader(text, mesh).read();
}

}  // namespace pliant::core
