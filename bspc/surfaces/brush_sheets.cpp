#include "surfaces/carve.hpp"

#include <algorithm>
#include <tuple>

#include "base/parallel.hpp"
#include "geometry/tolerances.hpp"
#include "surfaces/triangle_sheets.hpp"

namespace bspc {
namespace {

struct Face {
    const Brush* brush = nullptr;
    const BrushSide* side = nullptr;
    /// The side's material and plane, which are quicker to compare here, and its number if it is discrete.
    std::tuple<MaterialId, PlaneId, std::uint32_t> group;
};

std::vector<Face> visible_faces(const Brushes& brushes, const Materials& materials) {
    std::vector<Face> faces;
    std::uint32_t discrete_count = 0;
    for (const Brush& brush : brushes.list) {
        for (const BrushSide& side : brush.sides) {
            if (const MaterialTraits& material = materials[side.material]; material.visible) {
                faces.push_back(
                    {&brush, &side, {side.material, side.plane, material.discrete ? 2 * ++discrete_count : 0}});
            }
        }
    }
    std::ranges::stable_sort(faces, {}, &Face::group);
    return faces;
}

bool agree(const TextureProjection& a, const TextureProjection& b, const Polygon& polygon) {
    return std::ranges::all_of(
        polygon, [&](const Vec3& point) { return (a.at(point) - b.at(point)).cwiseAbs().maxCoeff() <= kSameTexture; });
}

/// The faces share a plane and a material.
std::vector<Sheet> sheets_of(std::span<const Face> faces, const Brushes& brushes, const Materials& materials,
                             const AreaTree& tree) {
    struct Member {
        const Face* face;
        Polygon polygon;
    };
    std::vector<std::vector<Member>> by_projection;
    for (const Face& face : faces) {
        Polygon polygon = to_polygon(face_of(face.brush->cell, face.side->plane));
        if (polygon.empty()) {
            continue;
        }
        const auto match = std::ranges::find_if(by_projection, [&](const std::vector<Member>& members) {
            return agree(members[0].face->side->texture, face.side->texture, polygon);
        });
        (match == by_projection.end() ? by_projection.emplace_back() : *match).push_back({&face, std::move(polygon)});
    }

    std::vector<Sheet> sheets;
    const Vec3& normal = brushes.planes[faces[0].side->plane].normal;
    for (const std::vector<Member>& members : by_projection) {
        const Face& leader = *members[0].face;
        Sheet prototype = flat_sheet({.material = leader.side->material, .discrete = std::get<2>(leader.group)}, normal,
                                     members[0].polygon[0], leader.side->texture);
        prototype.may_overlap = members.size() > 1;
        if (members[0].polygon.size() == 4) {
            prototype.quad_use = quad_use_of(materials[leader.side->material]);
            prototype.surface.quad = prototype.quad_use == QuadUse::none ? 0 : 1;
        }
        SheetOfArea sheet_of_area;
        for (const auto& [face, polygon] : members) {
            // A decal that has sunk into its wall by a hairline is still meant to show.
            const CarveMargins margins{.coplanar = face->brush->contents.opaque ? kRounding : kSkin,
                                       .vertex = kRounding};
            add_face(tree, polygon, prototype, materials[face->side->material], margins, sheets, sheet_of_area);
        }
    }
    return sheets;
}

}  // namespace

std::vector<Sheet> brush_sheets(const Brushes& brushes, const Materials& materials, const AreaTree& tree) {
    const std::vector<Face> faces = visible_faces(brushes, materials);
    const auto groups = runs_of(std::span(faces), &Face::group);
    return concatenate(
        map_parallel(groups, [&](std::span<const Face> group) { return sheets_of(group, brushes, materials, tree); }));
}

}  // namespace bspc
