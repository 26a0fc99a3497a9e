#include "output/probe_series.hpp"

namespace pliant::output {

void ProbeSeries::record(const Simulation& simulation) {
  times.push_back(simulation.time());
  auto column = columns.begin();
  for (const Layout::Probe& probe : simulation.layout().probes) {
    const Values value = simulation.probe(probe.name);
    for (int axis = 0; axis < probe.size; ++axis) (column++)->values.push_back(value[axis]);
  }
}

}  // namespace pliant::output
