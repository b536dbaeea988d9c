#include <algorithm>

#include "base/lists.hpp"
#include "collision/cm/parts.hpp"

namespace bspc::cm {
namespace {

Solid make_solid(const Brush& brush, const formats::MapBrush& written, const Vec3& offset, const PlaneTable& planes,
                 const Materials& materials, LastSide last_side) {
    Solid solid{.brush = &brush, .bounds = bounds_of(brush.cell)};
    const std::size_t counted = written.sides.size() - (last_side == LastSide::counts ? 0 : 1);
    for (const formats::MapSide& side : std::span(written.sides).first(counted)) {
        solid.contents |= contents_of(materials[materials.of_map[side.material]]);
    }
    // Whether a side is opaque matters only to sight, which does not start inside a brush.
    const Contents stopping = solid.contents | Contents{decl::Content::opaque};
    solid.is_closed = std::ranges::all_of(brush.sides, [&](const BrushSide& side) {
        const MaterialTraits& material = materials[side.material];
        const Contents own = contents_of(material) | Contents{decl::Content::opaque};
        return material.defect.empty() && (own | stopping) == own;
    });

    solid.planes.reserve(brush.sides.size());
    for (std::size_t i = 0; i < brush.sides.size(); ++i) {
        if (brush.sides.size() == written.sides.size()) {
            const auto& [x, y, z, d] = written.sides[i].plane;
            const Vec3 normal(x, y, z);
            const double length = normal.norm();
            solid.planes.push_back({normal / length, (d - normal.dot(offset)) / length});
        } else {
            solid.planes.push_back(planes[brush.sides[i].plane]);
        }
    }
    return solid;
}

}  // namespace

Contents contents_of(const MaterialTraits& material) {
    using enum decl::Content;
    Contents contents = material.declaration->contents;
    for (const decl::Content for_compilers : {areaportal, no_carve, origin, detail, structural}) {
        contents.clear(for_compilers);
    }
    return contents;
}

std::vector<Solid> find_solids(const ModelSource& model, const Brushes& brushes, const Materials& materials,
                               LastSide last_side) {
    std::vector<std::pair<std::uint32_t, const Brush*>> by_place;
    by_place.reserve(brushes.list.size());
    for (const Brush& brush : brushes.list) {
        by_place.emplace_back(brush.number, &brush);
    }
    std::ranges::sort(by_place);

    std::vector<Solid> solids;
    solids.reserve(by_place.size());
    auto next = by_place.begin();
    std::uint32_t count = 0;
    for (const ModelSource::Part& part : model.parts) {
        for (const formats::MapBrush& written : part.entity->brushes) {
            // An invalid brush is not in the list.
            if (const std::uint32_t number = count++; next != by_place.end() && next->first == number) {
                solids.push_back(
                    make_solid(*next++->second, written, part.offset, brushes.planes, materials, last_side));
            }
        }
    }
    return solids;
}

void add_brushes(std::span<const Solid> solids, formats::CmModel& model) {
    model.brushes.reserve(solids.size());
    model.brush_planes.reserve(sum_of(solids, std::size_t{0}, [](const Solid& solid) { return solid.planes.size(); }));
    for (const Solid& solid : solids) {
        if (solid.contents == Contents{}) {
            continue;
        }
        model.brushes.push_back({static_cast<std::uint32_t>(model.brush_planes.size()),
                                 static_cast<std::uint32_t>(solid.planes.size()),
                                 {to_array(solid.bounds.min()), to_array(solid.bounds.max())},
                                 solid.contents});
        for (const Plane& plane : solid.planes) {
            model.brush_planes.push_back(to_array(plane));
        }
    }
}

}  // namespace bspc::cm
