#include "space/brushes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/parallel.hpp"
#include "geometry/tolerances.hpp"

namespace bspc {
namespace {

/// A brush as the file gives it, with one plane for each side.
struct WrittenBrush {
    const formats::MapBrush* source = nullptr;
    Vec3 offset;
    BrushContents contents;
    std::vector<PlaneId> planes;
    /// Why it is no solid, where that shows in the planes alone.
    std::string_view defect;
    const FaceStyle* style = nullptr;
};

constexpr std::string_view kTooFar = "is open on one side, or reaches beyond 262,144 units from the origin";

WrittenBrush read_planes(const formats::MapBrush& source, const Vec3& offset, const BrushContents& contents,
                         PlaneTable& planes) {
    WrittenBrush brush{&source, offset, contents};
    brush.planes.reserve(source.sides.size());
    for (const formats::MapSide& side : source.sides) {
        const Vec3 normal(side.plane[0], side.plane[1], side.plane[2]);
        const double length = normal.norm();
        if (length < kRounding) {
            brush.defect = "has a side with no normal";
            break;
        }
        // A plane that misses the world does so just as well from a little nearer.
        const double d = std::clamp((side.plane[3] - normal.dot(offset)) / length, -kFurthestPlane, kFurthestPlane);
        brush.planes.push_back(planes.add({normal / length, d}));
    }
    return brush;
}

double reach_of(const Cell& cell) {
    const Box box = bounds_of(cell);
    return std::max(box.max().maxCoeff(), -box.min().minCoeff());
}

/// Empty for a valid brush.
std::string_view defect_of(const WrittenBrush& brush, const Cell& cell, const PlaneTable& planes) {
    if (!brush.defect.empty()) {
        return brush.defect;
    }
    if (!cell.empty()) {
        return reach_of(cell) > kCoordinateLimit + kSnap ? kTooFar : "";
    }
    if (std::ranges::any_of(brush.planes, [&](PlaneId id) { return planes[id].d > kCoordinateLimit; })) {
        return kTooFar;
    }
    return "has no volume: its sides face away from each other";
}

/// A point near what the builder drew, for a brush that may have no shape.
std::optional<Vec3> position_of(const WrittenBrush& brush, const PlaneTable& planes) {
    // The point nearest to all the planes, by least squares.
    Eigen::Matrix3d normals = Eigen::Matrix3d::Zero();
    Vec3 offsets = Vec3::Zero();
    for (const PlaneId id : brush.planes) {
        normals += planes[id].normal * planes[id].normal.transpose();
        offsets -= planes[id].normal * planes[id].d;
    }
    return normals.determinant() > kRounding ? std::optional<Vec3>(normals.inverse() * offsets) : std::nullopt;
}

/// Reports the brushes' faults, and empties the cells of those to leave out.
void check_brushes(std::span<const WrittenBrush> brushes, std::span<Cell> cells, const PlaneTable& planes,
                   const ModelSource& model, const Materials& materials, double engine_limit, Faults& faults) {
    bool reported_limit = false;
    for (std::size_t i = 0; i < brushes.size(); ++i) {
        const formats::MapBrush& source = *brushes[i].source;
        if (const std::string_view defect = defect_of(brushes[i], cells[i], planes); !defect.empty()) {
            const auto position = position_of(brushes[i], planes);
            faults.report(rules::kInvalidBrush, source,
                          fmt::format("this brush {}, so it is left out; delete it, or draw it again", defect),
                          position ? std::optional<Vec3>(*position + model.origin) : std::nullopt);
            cells[i].clear();
            continue;
        }
        const Vec3 position = centre_of(cells[i]) + model.origin;
        if (!model.is_world() && brushes[i].contents.is_areaportal()) {
            faults.report(
                rules::kPortalInEntity, source,
                fmt::format("this areaportal is part of '{}', so it is left out; move it to worldspawn", model.name),
                position);
            cells[i].clear();
            continue;
        }
        if (!reported_limit && reach_of(cells[i]) > engine_limit + kSnap) {
            reported_limit = true;
            faults.report(rules::kBeyondEngineLimit, source,
                          fmt::format("this brush is the first to reach beyond {} units from the origin, where the "
                                      "engine's world ends; move the map nearer to the origin",
                                      engine_limit),
                          position);
        }
        if (model.is_world() && brushes[i].contents.hides_open_first_side) {
            faults.report(
                rules::kFirstSideIgnored, source,
                fmt::format("this brush seals only because its one side that is not opaque, '{}', comes first, "
                            "and an editor may reorder sides; make that side opaque, or a second one not",
                            materials[materials.of_map[source.sides[0].material]].name),
                position);
        }
    }
}

/// `new_ids` maps the faces of the written cell into `planes`.
Brush make_brush(const WrittenBrush& written, const Cell& written_cell, std::span<const PlaneId> new_ids,
                 const PlaneTable& planes, const BoxPlanes& world, const Materials& materials) {
    std::vector<PlaneId> faces = faces_of(written_cell);
    std::vector<PlaneId> snapped(faces.size());
    std::ranges::transform(faces, snapped.begin(), [&](PlaneId id) { return new_ids[index_of(id)]; });
    // The order of clipping decides where each face's outline starts, so it must not be the file's.
    std::ranges::sort(snapped);

    Brush brush{.source = *written.source, .cell = make_cell(planes, world, snapped), .contents = written.contents};
    const Vec3 texture_origin = to_vector(written.source->texture_origin) - written.offset;
    std::vector<PlaneId> untaken = faces_of(brush.cell);
    brush.sides.reserve(untaken.size());
    for (std::size_t i = 0; i < written.planes.size(); ++i) {
        if (!std::ranges::binary_search(faces, written.planes[i])) {
            continue;
        }
        if (const PlaneId plane = new_ids[index_of(written.planes[i])]; std::erase(untaken, plane) != 0) {
            const formats::MapSide& side = written.source->sides[i];
            brush.sides.push_back({plane, materials.of_map[side.material], project_texture(side, texture_origin)});
        }
    }
    return brush;
}

/// Moving the faces of a very thin or very sharp brush can flatten it, or send its tip far away.
bool keeps_its_shape(const Cell& snapped, const Cell& written) {
    constexpr double kFurthestTip = 1;
    const Box before = bounds_of(written);
    const Box after = bounds_of(snapped);
    return !snapped.empty() && padded(before, kFurthestTip).contains(after) &&
           padded(after, kFurthestTip).contains(before);
}

void sort_by_shape(std::vector<Brush>& brushes) {
    // Ties are brushes of one shape, whose order matters to nothing but which of them a message names.
    std::vector<std::pair<std::vector<PlaneId>, std::size_t>> keys(brushes.size());
    for_each_index(brushes.size(), [&](std::size_t i) { keys[i] = {faces_of(brushes[i].cell), i}; });
    std::ranges::sort(keys);
    std::vector<Brush> sorted;
    sorted.reserve(brushes.size());
    for (const auto& [faces, index] : keys) {
        if (!faces.empty()) {
            sorted.push_back(std::move(brushes[index]));
        }
    }
    brushes = std::move(sorted);
}

Box bounds_with_room(const std::vector<Brush>& brushes) {
    constexpr double kRoom = 16;
    Box box = brushes.empty() ? Box(Vec3::Zero()) : Box();
    for (const Brush& brush : brushes) {
        box.extend(bounds_of(brush.cell));
    }
    return padded({box.min().array().floor().matrix(), box.max().array().ceil().matrix()}, kRoom);
}

}  // namespace

Brushes build_brushes(const ModelSource& model, const Materials& materials, double engine_limit, Faults& faults) {
    PlaneTable written_planes;
    const BoxPlanes written_world = add_world_box(written_planes);
    std::vector<WrittenBrush> written;
    for (const ModelSource::Part& part : model.parts) {
        for (std::size_t i = 0; i < part.entity->brushes.size(); ++i) {
            written.push_back(read_planes(part.entity->brushes[i], part.offset, part.contents[i], written_planes));
            written.back().style = &part.style;
        }
    }
    std::vector<Cell> cells = map_parallel(
        written, [&](const WrittenBrush& brush) { return make_cell(written_planes, written_world, brush.planes); });
    check_brushes(written, cells, written_planes, model, materials, engine_limit, faults);

    Brushes brushes;
    const BoxPlanes world = add_world_box(brushes.planes);
    const std::vector<PlaneId> snapped_ids = snap_planes(written_planes, cells, brushes.planes);
    brushes.list.resize(written.size());
    const auto build = [&](std::size_t i, std::span<const PlaneId> new_ids) {
        brushes.list[i] = make_brush(written[i], cells[i], new_ids, brushes.planes, world, materials);
        brushes.list[i].style = *written[i].style;
        brushes.list[i].number = static_cast<std::uint32_t>(i);
    };
    for_each_index(written.size(), [&](std::size_t i) {
        if (!cells[i].empty()) {
            build(i, snapped_ids);
        }
    });

    std::vector<PlaneId> own_ids(written_planes.size());
    for (std::size_t i = 0; i < written.size(); ++i) {
        if (!cells[i].empty() && !keeps_its_shape(brushes.list[i].cell, cells[i])) {
            for (const PlaneId face : faces_of(cells[i])) {
                own_ids[index_of(face)] = brushes.planes.add(written_planes[face]);
            }
            build(i, own_ids);
        }
    }
    sort_by_shape(brushes.list);
    brushes.bounds = add_box(brushes.planes, bounds_with_room(brushes.list));
    return brushes;
}

}  // namespace bspc
