#pragma once

#include "formats/model.hpp"

namespace bspc {

/// The same triangles, in an order that suits the GPU's vertex cache, with the vertices in the order of first use.
/// Unused vertices and empty parts are dropped.
formats::Model ordered_for_gpu(formats::Model model);

/// The model with about this share of its triangles, made of its own vertices. It keeps more where fewer would open a
/// texture seam or a border between parts, or lose its shape. A part may vanish, but never all of them.
/// The result is ordered for the GPU.
formats::Model simplified(const formats::Model& model, float fraction);

}  // namespace bspc
