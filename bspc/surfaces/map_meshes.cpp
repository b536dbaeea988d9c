#include "surfaces/map_meshes.hpp"

#include <map>

#include "base/parallel.hpp"

namespace bspc {
namespace {

void add_map_mesh(const formats::MapMesh& source, const Vec3& offset, const Materials& materials,
                  std::vector<std::pair<TriangleMesh, MaterialId>>& meshes) {
    struct OfMaterial {
        TriangleMesh mesh;
        std::map<std::uint32_t, std::uint32_t> new_index;
    };
    std::map<MaterialId, OfMaterial> parts;
    for (const formats::MapMesh::Face& face : source.faces) {
        OfMaterial& part = parts[materials.of_map[face.material]];
        const auto vertex_at = [&](std::size_t corner) {
            const auto [entry, is_new] = part.new_index.try_emplace(face.corners[corner], part.mesh.vertices.size());
            if (is_new) {
                const auto& [position, texture, normal] = source.vertices[entry->first];
                part.mesh.vertices.push_back(
                    {to_vector(position) + offset, Vec2(texture.data()), to_vector(normal).normalized()});
            }
            return entry->second;
        };
        for (std::size_t i = 2; i < face.corners.size(); ++i) {
            part.mesh.triangles.push_back({vertex_at(0), vertex_at(i), vertex_at(i - 1)});
        }
    }
    for (auto& [material, part] : parts) {
        meshes.emplace_back(std::move(part.mesh), material);
    }
}

/// The tree with its solid leaves given to the areas beside them.
AreaTree without_solid(AreaTree tree) {
    std::vector<AreaTree::Link> links(tree.nodes.size());
    const auto new_link = [&](AreaTree::Link link) { return link >= 0 ? links[link] : link; };
    for (auto index = static_cast<AreaTree::Link>(tree.nodes.size()); index-- > 0;) {
        auto& [plane, front, back] = tree.nodes[index];
        front = new_link(front);
        back = new_link(back);
        if (front == AreaTree::kSolidLeaf || back == AreaTree::kSolidLeaf || front == back) {
            links[index] = front == AreaTree::kSolidLeaf ? back : front;
        } else {
            links[index] = index;
        }
    }
    tree.root = new_link(tree.root);
    return tree;
}

void drop_buried_triangles(TriangleMesh& mesh, const AreaTree& tree) {
    std::erase_if(mesh.triangles, [&](const Triangle& triangle) {
        const auto at = [&](std::size_t corner) { return mesh.vertices[triangle[corner]].position; };
        const Polygon polygon{at(0), at(1), at(2)};
        return carve(tree, polygon, normal_of(polygon), {kSkin, kSnap}).empty();
    });
}

}  // namespace

std::vector<std::pair<TriangleMesh, MaterialId>> map_meshes(const ModelSource& model, const Materials& materials) {
    std::vector<std::pair<TriangleMesh, MaterialId>> meshes;
    for (const ModelSource::Part& part : model.parts) {
        for (const formats::MapMesh& mesh : part.entity->meshes) {
            add_map_mesh(mesh, part.offset, materials, meshes);
        }
    }
    return meshes;
}

std::vector<Polygon> polygons_of(const TriangleMesh& mesh) {
    std::vector<Polygon> polygons;
    for (const auto& [a, b, c] : mesh.triangles) {
        Polygon polygon{mesh.vertices[a].position, mesh.vertices[b].position, mesh.vertices[c].position};
        if (area_of(polygon) > kRounding * bounds_of(polygon).sizes().norm()) {
            polygons.push_back(std::move(polygon));
        }
    }
    return polygons;
}

std::vector<Sheet> map_mesh_sheets(const ModelSource& model, const Materials& materials, const AreaTree& tree) {
    auto meshes = map_meshes(model, materials);
    const AreaTree only_areas = meshes.empty() ? AreaTree() : without_solid(tree);
    std::vector<std::vector<Sheet>> sheets(meshes.size());
    for_each_index(meshes.size(), [&](std::size_t i) {
        auto& [mesh, material] = meshes[i];
        if (!materials[material].visible) {
            return;
        }
        // Where backings meet, specks of the void reach through them, and would nick the triangles' corners.
        const bool stays_whole = model.is_world() && materials[material].opaque;
        if (stays_whole) {
            drop_buried_triangles(mesh, tree);
        }
        const auto discrete = static_cast<std::uint32_t>(materials[material].discrete ? i | 1U << 30U : 0);
        sheets[i] = triangle_sheets(mesh, {{}, material, discrete}, materials, stays_whole ? only_areas : tree)
                        .value_or(std::vector<Sheet>());
    });
    return concatenate(std::move(sheets));
}

}  // namespace bspc
