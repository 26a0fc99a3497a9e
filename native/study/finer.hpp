#pragma once

// A scene with one of its discretisations twice as fine, for a study of convergence. `layout` is the scene's.

#include <string>
#include <vector>

#include "pliant/layout.hpp"
#include "pliant/scene.hpp"

namespace pliant::study {

/// `dhat` stays as it was. A body whose nodes or elements the scene counts on by number keeps its mesh, and its name is
/// added to `kept`, unless those numbers can be carried over.
Scene with_finer_mesh(const Scene& scene, const Layout& layout, std::vector<std::string>& kept);
/// It ends at the same time.
Scene with_finer_step(Scene scene, const Layout& layout);
Scene with_finer_dhat(Scene scene, const Layout& layout);

}  // namespace pliant::study
