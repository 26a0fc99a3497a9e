#include "model/queries.hpp"

#include <string>
#include <utility>

#include "model/body_mesh.hpp"
#include "model/selection.hpp"

namespace pliant::core {
namespace {

Value with_parameters(const Scene& scene, Scope& scope) {
  Value root(scene, scope);
  read_parameters(root, scope);
  return root;
}

}  // namespace

std::vector<Layout::Parameter> parameters_of(const Scene& scene) {
  Scope scope;
  return read_parameters(Value(scene, scope), scope);
}

std::vector<double> sample_signal(const Scene& scene, std::string_view name, std::optional<std::string_view> unit,
                                  double duration, int steps) {
  Scope scope;
  const Value root = with_parameters(scene, scope);
  const Value signal = root["signals"][name].measured_in(unit);
  SignalReader reader(root, scope);
  const int channel = reader.scalar(signal);
  const Signals signals = reader.signals();
  std::vector<double> values;
  for (int step = 0; step <= steps; ++step) {
    values.push_back(channels_at(signals, duration * step / max(steps, 1))[channel]);
    if (!is_finite(values.back())) signal.fail(domain_fault(Domain::any, values.back()) + ".");
  }
  return values;
}

BodyQuery::BodyQuery(Scene scene) : scene_(std::move(scene)), builder_(with_parameters(scene_, taped_.scope), taped_) {
  read_bodies(builder_);
  hide_midsides(builder_);
}

Vec2 BodyQuery::pivot() const {
  const MeshedBody& body = builder_.bodies[0];
  const std::optional<Vec2> exact = body.entry["shape"] ? fitted_centroid(builder_.scene, body) : std::nullopt;
  return exact ? *exact : plain(centroid_of(body.nodes, body.mesh.triangles));
}

std::vector<int> BodyQuery::select(std::string_view kind, std::string_view selection) {
  Scene holder;  // A probe has the keys of both kinds.
  holder.set_json("probes." + std::string(kind), selection);
  const Value value = Value(holder, taped_.scope)["probes"][kind];
  const MeshedBody& body = builder_.bodies[0];
  const bool of_nodes = kind == "nodes";
  builder_.searched = builder_.selected = 0;
  std::vector<int> visible;
  for (const int index : (of_nodes ? select_nodes : select_elements)(builder_, body, value)) {
    if (of_nodes ? index < body.visible_node_count() : index % body.parts() == 0)
      visible.push_back(of_nodes ? index : index / body.parts());
  }
  return visible;
}

}  // namespace pliant::core
