#pragma once

// The steps that make one collision model.

#include "formats/cm.hpp"
#include "geometry/axial_tree.hpp"
#include "space/area_tree.hpp"
#include "space/brushes.hpp"

namespace bspc::cm {

/// In units. The engines weld a model's vertices within this distance, and take a polygon that is this close to a brush
/// to be on it. What moves stays 0.25 clear of every surface, so it cannot tell.
constexpr double kTolerance = 0.1;

using Contents = decl::Flags<decl::Content>;

/// Those of its contents that the engines keep for a trace to meet.
Contents contents_of(const MaterialTraits& material);

/// Doom 3 and RBDOOM-3-BFG overlook a brush's last side when they gather its contents.
enum class LastSide : std::uint8_t { counts, is_ignored };

struct Solid {
    const Brush* brush = nullptr;
    /// For each of the brush's sides. They are as the file has them, since that is where the engine would put them.
    std::vector<Plane> planes;
    Box bounds;
    Contents contents;
    /// Every side is known to stop all that its contents stop, so a face that has those contents is needless inside it.
    bool is_closed = false;
};

/// In the file's order.
std::vector<Solid> find_solids(const ModelSource& model, const Brushes& brushes, const Materials& materials,
                               LastSide last_side);

void add_brushes(std::span<const Solid> solids, formats::CmModel& model);

struct Face {
    Polygon polygon;
    Plane plane;
    const MaterialTraits* material = nullptr;
    Contents contents;
    bool is_of_patch = false;

    [[nodiscard]] bool is_two_sided() const {
        const decl::Cull cull = material->declaration->cull;
        return cull == decl::Cull::two_sided || cull == decl::Cull::duplicated;
    }
};

/// The sides of the brushes and the facets of the patches, less those that nothing can reach. A face that is partly
/// covered is trimmed if that leaves one piece, and is otherwise kept whole. `areas` may be null.
std::vector<Face> find_faces(const ModelSource& model, std::span<const Solid> solids, const Materials& materials,
                             const AreaTree* areas);

/// A search among the edges at one point stops after this many, since any number may meet at the tip of a cone.
constexpr int kMostEdgesTried = 32;

/// A convex polygon, of one face or of several that have one plane and one material.
struct Outline {
    const Face* face = nullptr;
    /// In Outlines::corners.
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};

struct Outlines {
    std::vector<Vec3> points;
    /// Indices of the points.
    std::vector<std::uint32_t> corners;
    std::vector<Outline> list;

    [[nodiscard]] std::span<const std::uint32_t> corners_of(const Outline& outline) const {
        return std::span(corners).subspan(outline.first, outline.count);
    }
};

/// Welds the faces' corners, and merges neighbours.
Outlines join_faces(std::span<const Face> faces);

/// Gives the model its vertices, edges and polygons. Returns a face that each polygon was made from.
std::vector<const Face*> add_polygons(const Outlines& outlines, formats::CmModel& model);

/// Marks each edge along the whole of which another polygon carries the surface on, level or rising. The first items of
/// the tree are the model's polygons.
void mark_internal_edges(std::span<const Face* const> face_of_polygon, const AxialTree& tree, formats::CmModel& model);

}  // namespace bspc::cm
