#include "base/limits.hpp"

#include <fmt/format.h>

#include "pipeline/pipeline.hpp"
#include "surfaces/patch.hpp"

namespace bspc {
namespace {

/// One patch of nine points can ask for a million.
constexpr double kMostPatchVertices = 4'000'000;

}  // namespace

void check_limits(const formats::Map& map) {
    double patch_vertices = 0;
    for (const formats::MapEntity& entity : map.entities) {
        for (const formats::MapBrush& brush : entity.brushes) {
            if (brush.sides.size() > kMostSides) {
                throw BeyondLimit(
                    fmt::format("this brush has {} sides; the limit is {}", brush.sides.size(), kMostSides), brush);
            }
        }
        for (const formats::MapPatch& patch : entity.patches) {
            patch_vertices += most_vertices_of(patch);
            if (patch_vertices > kMostPatchVertices) {
                throw BeyondLimit(fmt::format("with this patch, the map's patches have more than the limit of {} "
                                              "vertices; give them fewer subdivisions",
                                              kMostPatchVertices),
                                  patch);
            }
        }
    }
}

}  // namespace bspc
