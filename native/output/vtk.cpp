#include "output/vtk.hpp"

#include <algorithm>
#include <bit>
#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <cmath>
#include <utility>

#include "files/origin.hpp"
#include "scene/wording.hpp"

namespace pliant::output {
namespace {

constexpr std::uint8_t vtk_triangle = 5;
constexpr auto index_file = "run.pvd";
constexpr std::pair<const char*, Field> named_fields[] = {{"stress", Field::stress},
                                                          {"strain", Field::strain},
                                                          {"signed_stress", Field::signed_stress},
                                                          {"signed_strain", Field::signed_strain},
                                                          {"contact_pressure", Field::contact_pressure}};

std::string base64(std::string_view bytes) {
  using namespace boost::archive::iterators;
  using Encoder = base64_from_binary<transform_width<const char*, 6, 8>>;
  return std::string(Encoder(bytes.data()), Encoder(bytes.data() + bytes.size()))
      .append((3 - bytes.size() % 3) % 3, '=');
}

/// VTK's inline binary format: the length in bytes and then the values, in one Base64 string.
template <class T>
std::string data_array(const std::string& name, const std::vector<T>& values, int components = 1) {
  const auto size = static_cast<std::uint32_t>(values.size() * sizeof(T));
  std::string bytes(reinterpret_cast<const char*>(&size), sizeof size);
  bytes.append(reinterpret_cast<const char*>(values.data()), size);
  const std::string type = (std::is_floating_point_v<T> ? "Float"
                            : std::is_signed_v<T>       ? "Int"
                                                        : "UInt") +
                           std::to_string(8 * sizeof(T));
  return "<DataArray type=\"" + type + "\" Name=\"" + name + "\" " +
         (components > 1 ? "NumberOfComponents=\"" + std::to_string(components) + "\" " : "") + "format=\"binary\">" +
         base64(bytes) + "</DataArray>\n";
}

/// `read` gives a body's 2D vectors, which VTK needs padded with z = 0.
template <class Read>
std::string node_vectors(const std::string& name, const Layout& layout, const Read& read) {
  std::vector<double> values;
  for (const Layout::Body& body : layout.bodies) {
    const Points vectors = read(body);
    for (Eigen::Index i = 0; i < vectors.rows(); ++i) values.insert(values.end(), {vectors(i, 0), vectors(i, 1), 0});
  }
  return data_array(name, values, 3);
}

/// A point has one value. So on an interface it has that of larger magnitude, and a rigid piece's only if it has no
/// other.
std::vector<float> node_values(const Simulation& simulation, Field field) {
  std::vector<float> all;
  for (const Layout::Body& body : simulation.layout().bodies) {
    const CornerValues corners = simulation.corner_field(body.name, field);
    std::vector<std::pair<bool, double>> best(body.nodes.size());  // whether it is soft, and its magnitude
    const std::size_t first = all.size();
    all.resize(first + best.size());
    for (Eigen::Index i = 0; i < corners.size(); ++i) {
      const int node = body.triangles[i / 3][i % 3];
      const std::pair own(body.pieces[i / 3] < 0, std::abs(corners.data()[i]));
      if (own <= best[node]) continue;
      best[node] = own;
      all[first + node] = static_cast<float>(corners.data()[i]);
    }
  }
  return all;
}

std::string point_data(const Simulation& simulation) {
  const auto displacements = [&](const Layout::Body& body) {
    Points moved = simulation.positions(body.name);
    for (Eigen::Index i = 0; i < moved.size(); ++i) moved.data()[i] -= body.nodes[i / 2][i % 2];
    return moved;
  };
  const Layout& layout = simulation.layout();
  std::string xml = node_vectors("displacement", layout, displacements);
  xml += node_vectors("velocity", layout, [&](const Layout::Body& body) { return simulation.velocities(body.name); });
  xml += node_vectors("contact_force", layout,
                      [&](const Layout::Body& body) { return simulation.contact_forces(body.name); });
  for (const auto& [name, field] : named_fields) xml += data_array(name, node_values(simulation, field));
  return xml;
}

std::string cell_data(const Simulation& simulation) {
  const std::vector<Layout::Body>& bodies = simulation.layout().bodies;
  std::string xml;
  for (const auto& [name, field] : named_fields) {
    std::vector<float> all;
    for (const Layout::Body& body : bodies) {
      const Values values = simulation.field(body.name, field);
      all.insert(all.end(), values.data(), values.data() + values.size());
    }
    xml += data_array(name, all);
  }
  std::vector<int> owners;
  std::vector<int> materials;
  std::vector<std::uint8_t> rigid;
  for (const Layout::Body& body : bodies) {
    owners.insert(owners.end(), body.triangles.size(), static_cast<int>(&body - bodies.data()));
    materials.insert(materials.end(), body.materials.begin(), body.materials.end());
    for (const int piece : body.pieces) rigid.push_back(piece >= 0 || body.kind != "soft");
  }
  return xml + data_array("body", owners) + data_array("material", materials) + data_array("rigid", rigid);
}

std::string vtk_file(const std::string& type, const std::string& content) {
  return "<?xml version=\"1.0\"?>\n<VTKFile type=\"" + type + R"(" version="0.1" byte_order=")" +
         (std::endian::native == std::endian::little ? "LittleEndian" : "BigEndian") + "\">\n<" + type + ">\n" +
         content + "</" + type + ">\n</VTKFile>\n";
}

std::string unstructured_grid(const Simulation& simulation) {
  const Layout& layout = simulation.layout();
  std::vector<int> corners;
  std::vector<int> ends;
  int nodes = 0;
  for (const Layout::Body& body : layout.bodies) {
    for (const auto& triangle : body.triangles) {
      for (const int node : triangle) corners.push_back(nodes + node);
      ends.push_back(static_cast<int>(corners.size()));
    }
    nodes += static_cast<int>(body.nodes.size());
  }
  const auto positions = [&](const Layout::Body& body) { return simulation.positions(body.name); };
  std::string xml = "<Piece NumberOfPoints=\"" + std::to_string(nodes) + "\" NumberOfCells=\"" +
                    std::to_string(ends.size()) + "\">\n";
  xml += "<PointData Scalars=\"stress\" Vectors=\"displacement\">\n" + point_data(simulation) + "</PointData>\n";
  xml += "<CellData Scalars=\"stress\">\n" + cell_data(simulation) + "</CellData>\n";
  xml += "<Points>\n" + node_vectors("position", layout, positions) + "</Points>\n";
  xml += "<Cells>\n" + data_array("connectivity", corners) + data_array("offsets", ends) +
         data_array("types", std::vector(ends.size(), vtk_triangle)) + "</Cells>\n</Piece>\n";
  return vtk_file("UnstructuredGrid", xml);
}

bool is_step_file(const std::string& name) {
  return name.starts_with("step_") && name.ends_with(".vtu") &&
         name.find_first_not_of("0123456789", 5) == name.size() - 4;
}

}  // namespace

void VtkSeries::record(const Simulation& simulation) {
  const std::int64_t step = simulation.statistics().steps;
  if (std::exchange(last_step_, step) == step) return;
  std::string number = std::to_string(step);
  number.insert(0, std::max(std::to_string(simulation.layout().steps).size(), number.size()) - number.size(), '0');
  const std::string name = "step_" + number + ".vtu";
  folder_.add(name, unstructured_grid(simulation));
  entries_ +=
      "<DataSet timestep=\"" + core::number_text(simulation.time(), 12) + R"(" part="0" file=")" + name + "\"/>\n";
}

void VtkSeries::commit() {
  folder_.add(index_file, vtk_file("Collection", entries_));
  folder_.commit(is_step_file);
}

bool VtkSeries::replaces(const std::filesystem::path& folder, const std::filesystem::path& file) {
  const std::filesystem::path place = core::resolved(file);
  const std::string name = place.filename();
  return (name == index_file || is_step_file(name)) && core::is_same_file(folder, place.parent_path());
}

}  // namespace pliant::output
