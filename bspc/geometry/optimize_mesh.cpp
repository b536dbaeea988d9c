#include "geometry/meshes.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <map>
#include <tuple>

namespace bspc {
namespace {

using formats::ModelVertex;
using Floats = std::array<float, 3>;

/// How far the surface may move, as a share of the model's size. Beyond this it is another shape.
constexpr float kLargestError = 0.1F;

/// The vertices of one part that differ only in their normals. To the simplifier they are one, or else every hard edge
/// would be a seam, and a faceted model would lose no triangles.
struct Wedge {
    std::size_t part;
    std::vector<std::uint32_t> vertices;
};

/// All parts together, so that no cracks open between them.
struct Joined {
    std::vector<Wedge> wedges;
    std::vector<Floats> positions;  ///< Of each wedge.
    std::vector<std::uint32_t> indices;
};

Joined join_parts(const formats::Model& model) {
    Joined joined;
    for (std::size_t part = 0; part < model.parts.size(); ++part) {
        std::map<std::tuple<Floats, std::array<float, 2>, std::array<std::uint8_t, 4>>, std::uint32_t> known;
        for (const std::uint32_t index : model.parts[part].indices) {
            const ModelVertex& vertex = model.parts[part].vertices[index];
            const auto [place, is_new] = known.try_emplace({vertex.position, vertex.texture, vertex.color},
                                                           static_cast<std::uint32_t>(joined.wedges.size()));
            if (is_new) {
                joined.wedges.push_back({part, {}});
                joined.positions.push_back(vertex.position);
            }
            joined.wedges[place->second].vertices.push_back(index);
            joined.indices.push_back(place->second);
        }
    }
    return joined;
}

/// How well a normal suits the triangle a, b, c.
float facing(const Floats& normal, const Floats& a, const Floats& b, const Floats& c) {
    float sum = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const std::size_t u = (axis + 1) % 3;
        const std::size_t v = (axis + 2) % 3;
        sum += normal[axis] * ((b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u]));
    }
    return sum;
}

}  // namespace

formats::Model ordered_for_gpu(formats::Model model) {
    std::erase_if(model.parts, [](const formats::ModelPart& part) { return part.indices.empty(); });
    for (auto& [material, vertices, indices] : model.parts) {
        meshopt_optimizeVertexCache(indices.data(), indices.data(), indices.size(), vertices.size());
        vertices.resize(meshopt_optimizeVertexFetch(vertices.data(), indices.data(), indices.size(), vertices.data(),
                                                    vertices.size(), sizeof(ModelVertex)));
    }
    return model;
}

formats::Model simplified(const formats::Model& model, float fraction) {
    const Joined joined = join_parts(model);
    const std::size_t count = model.triangle_count();
    std::vector<std::uint32_t> kept;
    // A small model may collapse to nothing on its way to the target.
    for (auto target = static_cast<std::size_t>(std::max(1.0, static_cast<double>(count) * std::min(1.0F, fraction)));
         kept.empty() && target < count; target *= 2) {
        kept.resize(joined.indices.size());
        kept.resize(meshopt_simplify(kept.data(), joined.indices.data(), joined.indices.size(),
                                     joined.positions[0].data(), joined.positions.size(), sizeof(Floats), target * 3,
                                     kLargestError, 0, nullptr));
    }
    formats::Model result = model;
    if (kept.empty()) {
        return ordered_for_gpu(std::move(result));
    }
    for (formats::ModelPart& part : result.parts) {
        part.indices.clear();
    }
    for (std::size_t first = 0; first < kept.size(); first += 3) {
        const auto position = [&](std::size_t corner) { return joined.positions[kept[first + corner]]; };
        const std::size_t owner = joined.wedges[kept[first]].part;
        formats::ModelPart& part = result.parts[owner];
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const Wedge& wedge = joined.wedges[kept[first + corner]];
            const std::vector<ModelVertex>& vertices = model.parts[wedge.part].vertices;
            std::uint32_t best = std::ranges::max(wedge.vertices, {}, [&](std::uint32_t index) {
                return facing(vertices[index].normal, position(0), position(1), position(2));
            });
            // The simplifier does not promise to keep a triangle to one side of a seam.
            if (wedge.part != owner) {
                part.vertices.push_back(vertices[best]);
                best = static_cast<std::uint32_t>(part.vertices.size() - 1);
            }
            part.indices.push_back(best);
        }
    }
    return ordered_for_gpu(std::move(result));
}

}  // namespace bspc
