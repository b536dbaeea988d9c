#include "space/seal.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "geometry/tolerances.hpp"

namespace bspc {
namespace {

std::vector<PlaneId> add_all(PlaneTable& table, std::span<const Plane> planes) {
    std::vector<PlaneId> ids(planes.size());
    std::ranges::transform(planes, ids.begin(), [&](const Plane& plane) { return table.add(plane); });
    return ids;
}

/// The portal's grown outline, from kSkin behind its plane to `height` in front.
Cell portal_slab(PlaneTable& planes, const BoxPlanes& bounds, const PortalFace& portal, double height) {
    const Plane plane = planes[portal.plane];
    std::vector<Plane> sides = grow_outline(portal.polygon, plane.normal);
    sides.push_back(plane.moved(height));
    sides.push_back(plane.flipped().moved(kSkin));
    return make_cell(planes, bounds, add_all(planes, sides));
}

Volume volume_of(Cell cell, Contents contents) {
    std::vector<PlaneId> faces = faces_of(cell);
    return {std::move(cell), std::move(faces), contents};
}

std::vector<const Brush*> opaque_brushes(const Brushes& brushes) {
    std::vector<const Brush*> opaque;
    for (const Brush& brush : brushes.list) {
        if (brush.contents.opaque) {
            opaque.push_back(&brush);
        }
    }
    return opaque;
}

}  // namespace

bool Seal::touches_outside(NodeIndex leaf) const {
    return std::ranges::any_of(bounds, [&](PlaneId side) { return has_face(tree.nodes[leaf].cell, side); });
}

Box Seal::box() const {
    const auto d = [&](std::size_t side) { return planes[bounds[side]].d; };
    return {Vec3(d(0), d(2), d(4)), -Vec3(d(1), d(3), d(5))};
}

Seal build_seal(const Brushes& brushes, std::span<const PortalFace> portals) {
    Seal seal{brushes.planes, brushes.bounds};
    const std::vector<const Brush*> opaque = opaque_brushes(brushes);
    std::vector<std::vector<PlaneId>> sides;
    sides.reserve(opaque.size());
    for (const auto& grown :
         map_parallel(opaque, [&](const Brush* brush) { return grow(brushes.planes, brush->cell); })) {
        sides.push_back(add_all(seal.planes, grown));
    }
    std::vector<Volume> volumes = map_parallel(sides, [&](const std::vector<PlaneId>& grown) {
        return volume_of(make_cell(seal.planes, seal.bounds, grown), kSolid);
    });
    for (const PortalFace& portal : portals) {
        volumes.push_back(volume_of(portal_slab(seal.planes, seal.bounds, portal, kSkin), kPortal));
    }
    seal.tree = build_tree(seal.planes, make_cell(seal.planes, seal.bounds), std::move(volumes));
    seal.portals = find_leaf_portals(seal.planes, seal.tree, Windings::dropped);
    return seal;
}

ExactTree build_exact_tree(const Brushes& brushes, std::span<const PortalFace> portals) {
    ExactTree exact{brushes.planes};
    std::vector<Volume> volumes;
    for (const Brush* brush : opaque_brushes(brushes)) {
        volumes.push_back(volume_of(brush->cell, kSolid));
    }
    for (const PortalFace& portal : portals) {
        volumes.push_back({portal_slab(exact.planes, brushes.bounds, portal, 0), {portal.plane}, kOpen});
    }
    exact.tree = build_tree(exact.planes, make_cell(exact.planes, brushes.bounds), std::move(volumes));
    return exact;
}

}  // namespace bspc
