// Stress, strain and contact pressure, for each triangle and at its corners.

#include "math/interruption.hpp"
#include "probes/recovery.hpp"
#include "simulation/impl.hpp"
#include "terms/still_step.hpp"

namespace pliant {

using namespace core;

namespace {

bool is_stress(Field field) { return field == Field::stress || field == Field::signed_stress; }

double scalar_of(const PlaneTensor<double>& tensor, Field field) {
  return field == Field::stress || field == Field::strain ? tensor.von_mises(is_stress(field)) : tensor.dominant();
}

/// How many of the Model's triangles make one of the user's: 4 where the midside nodes are hidden.
int quarters_in(const Simulation::Impl& impl, int body) {
  return impl.model().bodies[body].triangles.count / impl.lists[body].triangles.size();
}

CornerPlan plan_corners(const Simulation::Impl& impl, int body) {
  const Uninterruptible as_all_reading_is;
  const Model& model = impl.model();
  const auto& triangles = impl.lists[body].triangles;
  const int quarters = quarters_in(impl, body);
  const Sites sites(model, body);
  RecoveryBuilder recovery(sites);
  Array<int> samples(3 * triangles.size(), -1);
  for (int i = 0; i < samples.size(); ++i) {
    const int t = i / 3;
    const int element = model.element_of_triangle[model.bodies[body].triangles.first + quarters * t + i % 3 % quarters];
    if (element < 0) continue;
    const int p = sites.patch_of(element);
    const int k = sites.patches[p].corner_at(sites.nodes.first + triangles[t][i % 3]);
    samples[i] = k < 0 ? recovery.at_point(p) : recovery.at_site(sites.patches[p].sites[k]);
  }
  return {recovery.finish(), samples};
}

CornerValues recover_corners(Simulation::Impl& impl, int body, const Step& step, Field field) {
  if (impl.corner_plans.empty()) impl.corner_plans = Array<CornerPlan>(impl.lists.size());
  CornerPlan& plan = impl.corner_plans[body];
  if (plan.samples.empty()) plan = plan_corners(impl, body);
  Array<PlaneTensor<double>> tensors(plan.recovery.part_count() + plan.recovery.sample_count());
  const PlaneTensor<double>* samples = recover(Solo{}, step, plan.recovery, is_stress(field), tensors);
  Array<double> scalars(plan.recovery.sample_count());
  for (int s = 0; s < scalars.size(); ++s) scalars[s] = scalar_of(samples[s], field);
  CornerValues values(plan.samples.size() / 3, 3);
  for (int i = 0; i < plan.samples.size(); ++i) values.data()[i] = plan.samples[i] < 0 ? 0 : scalars[plan.samples[i]];
  return values;
}

CornerValues corner_pressures(Simulation::Impl& impl, int body) {
  const Array<double> pressures = contact_pressures(impl.recalled(), body);
  const auto& triangles = impl.lists[body].triangles;
  CornerValues values(triangles.size(), 3);
  for (int i = 0; i < values.size(); ++i)
    values.data()[i] = pressures[impl.model().bodies[body].nodes.first + triangles[i / 3][i % 3]];
  return values;
}

Values element_pressures(Simulation::Impl& impl, int body) {
  const CornerValues corners = corner_pressures(impl, body);
  Values values(corners.rows());
  for (int t = 0; t < values.size(); ++t)
    values[t] = corners.row(t).sum() / max(static_cast<double>((corners.row(t).array() > 0).count()), 1.0);
  return values;
}

}  // namespace

CornerValues Simulation::corner_field(std::string_view body, Field field) const {
  const int index = impl_->body(body);
  if (field == Field::contact_pressure) return corner_pressures(*impl_, index);
  StillStep still(impl_->model(), impl_->topology().surface, impl_->motion().positions);
  return recover_corners(*impl_, index, still.deform(impl_->state().channels), field);
}

Values Simulation::field(std::string_view body, Field field) const {
  const Model& model = impl_->model();
  const int index = impl_->body(body);
  if (field == Field::contact_pressure) return element_pressures(*impl_, index);
  const int quarters = quarters_in(*impl_, index);
  StillStep still(model, impl_->topology().surface, impl_->motion().positions);
  const Step& step = still.deform(impl_->state().channels);
  CornerValues corners;
  const int* elements = &model.element_of_triangle[model.bodies[index].triangles.first];
  const auto tensor_in = [&](int t) {
    PlaneTensor<double> parts[Recovery::parts];
    ElementField<double>(step, elements[t]).write(is_stress(field), parts);
    return parts[0];
  };
  const auto value_in = [&](int t) {
    const int element = elements[t];
    if (element < 0) return 0.0;
    if (model.elements.groups.quadrilaterals.contains(element)) {
      // A cell's own point misses its bending, and where it is confined its pressure may alternate.
      if (corners.size() == 0) corners = recover_corners(*impl_, index, step, field);
      return (corners(t & ~1, 0) + corners(t & ~1, 1) + corners(t | 1, 1) + corners(t | 1, 2)) / 4;
    }
    if (model.elements.area[element] > 0) return scalar_of(tensor_in(t), field);
    // The middle of a six-node triangle has the mean of the three quarters round it.
    return scalar_of((1.0 / 3) * (tensor_in(t - 3) + tensor_in(t - 2) + tensor_in(t - 1)), field);
  };
  Values values = Values::Zero(impl_->lists[index].triangles.size());
  for (int t = 0; t < model.bodies[index].triangles.count; ++t) values[t / quarters] += value_in(t) / quarters;
  return values;
}

}  // namespace pliant
