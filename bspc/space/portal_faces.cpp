#include "space/seal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "geometry/tolerances.hpp"

namespace bspc {
namespace {

/// The area of the face that lies more than a hairline from every opaque brush.
double open_area(const PortalFace& face, const Brushes& brushes, std::span<const Box> bounds) {
    const Box reach = padded(bounds_of(face.polygon), kHairline);
    std::vector<Polygon> pieces = {face.polygon};
    for (std::size_t i = 0; i < bounds.size() && !pieces.empty(); ++i) {
        if (brushes.list[i].contents.opaque && bounds[i].intersects(reach)) {
            std::vector<Plane> grown;
            for (const BrushSide& side : brushes.list[i].sides) {
                grown.push_back(brushes.planes[side.plane].moved(kHairline));
            }
            subtract(pieces, grown);
        }
    }
    return total_area(pieces);
}

PortalFace choose_among(std::vector<PortalFace> faces, const Brushes& brushes, std::span<const Box> bounds,
                        Faults& faults) {
    // Opposite faces of a box differ only by rounding. Ordering them by plane keeps the file's order out of it.
    std::ranges::sort(faces, {}, &PortalFace::plane);
    std::size_t best = 0;
    double most = 0;
    int open_faces = 0;
    for (std::size_t i = 0; i < faces.size(); ++i) {
        const double area = open_area(faces[i], brushes, bounds);
        open_faces += area > 0 ? 1 : 0;
        if (area > most * (1 + kSnapAngle)) {
            most = area;
            best = i;
        }
    }
    if (open_faces > 1) {
        const Vec3 centre = centre_of(faces[best].polygon);
        faults.report(rules::kPortalSeveralFaces, faces[best].source,
                      fmt::format("this brush has {} areaportal faces in open space, and only the largest, at {}, is "
                                  "used; give the others a material such as textures/common/nodraw",
                                  open_faces, describe(centre)),
                      centre);
    }
    return std::move(faces[best]);
}

/// Of the two faces across the thinnest direction, one that lies against a door's frame has the less open space, and
/// only that one is sure to have no gap round it.
PortalFace face_across(std::vector<PortalFace> faces, const Brush& brush, const Brushes& brushes,
                       std::span<const Box> bounds) {
    const auto rank = [&](const PortalFace& face) {
        double thickness = 0;
        for (const Vertex& vertex : brush.cell) {
            thickness = std::max(thickness, -brushes.planes[face.plane].distance(vertex.position));
        }
        const double area = open_area(face, brushes, bounds);
        return std::tuple{area == 0, std::round(thickness / kHairline), std::round(area), face.plane};
    };
    return std::move(*std::ranges::min_element(faces, {}, rank));
}

bool has_width(const Polygon& polygon) {
    return !polygon.empty() && area_of(polygon) > kSkin * bounds_of(polygon).sizes().norm();
}

}  // namespace

std::vector<PortalFace> find_portal_faces(const Brushes& brushes, const Materials& materials, Faults& faults) {
    std::vector<PortalFace> portals;
    std::vector<Box> bounds;
    bounds.reserve(brushes.list.size());
    for (const Brush& brush : brushes.list) {
        bounds.push_back(bounds_of(brush.cell));
    }
    for (const Brush& brush : brushes.list) {
        if (!brush.contents.is_areaportal()) {
            continue;
        }
        std::vector<PortalFace> faces;
        for (const BrushSide& side : brush.sides) {
            if (materials[side.material].areaportal) {
                faces.push_back({brush.source, side.plane, to_polygon(face_of(brush.cell, side.plane))});
            }
        }
        const bool is_volume = brush.contents.may_be_portal_volume && faces.size() == brush.sides.size();
        std::erase_if(faces, [](const PortalFace& face) { return !has_width(face.polygon); });
        if (faces.empty() || brush.contents.opaque) {
            faults.report(rules::kPortalBuried, brush.source,
                          brush.contents.opaque
                              ? "this areaportal is left out because its brush is opaque; give the other sides "
                                "a material such as textures/common/nodraw"
                              : "this areaportal is left out because its face has no area",
                          centre_of(brush.cell));
            continue;
        }
        if (is_volume) {
            portals.push_back(face_across(std::move(faces), brush, brushes, bounds));
            continue;
        }
        portals.push_back(faces.size() == 1 ? std::move(faces[0])
                                            : choose_among(std::move(faces), brushes, bounds, faults));
    }
    return portals;
}

}  // namespace bspc
