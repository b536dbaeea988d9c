#pragma once

// The costly work on models. With a null cache it is done afresh.

#include "bspc/cache.hpp"
#include "formats/model.hpp"
#include "geometry/meshes.hpp"

namespace bspc::cached {

/// The model is ordered for the GPU.
formats::ModelResult read_model(Cache* cache, std::string_view name, std::string_view bytes,
                                const formats::ModelOptions& options);

formats::Model simplified(Cache* cache, const formats::Model& model, float fraction);
CollisionMesh fit_hull(Cache* cache, const formats::Model& model);
CollisionMesh collision_mesh(Cache* cache, const formats::Model& model);

}  // namespace bspc::cached
