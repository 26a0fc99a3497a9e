#pragma once

// A scene with one of its discretisations twice as fine, for a study of convergence. `layout` is the scene's.

#include <string>
#include <vector>

#include "pliant/layout.hpp"
#include "pliant/scene.hpp"

namespace pliant::study {

/// `dhat` stays as it was. If the scene refers to a body's nodes or elements by indices that cannot be carried over,
/// the body keeps its mesh, and its name is added to `kept`.
Scene with_finer_mesh(const Scene& scene, const Layout& layout, std::vector<std::string>& kept);
/// It ends at the same time.
Scene with_finer_step(Scene scene, const Layout& layout);
Scene with_finer_dhat(Scene scene, const Layout& layout);

}  // namespace pliant::study
