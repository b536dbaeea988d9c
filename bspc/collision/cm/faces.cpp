#include <algorithm>

#include "base/parallel.hpp"
#include "collision/cm/parts.hpp"
#include "geometry/tolerances.hpp"
#include "surfaces/map_meshes.hpp"
#include "surfaces/patch.hpp"

namespace bspc::cm {
namespace {

/// A face in more pieces than this is unlikely to come down to one.
constexpr std::size_t kMostPieces = 12;

/// Keeps the faces of one brush or patch that something can reach.
class Trimmer {
public:
    Trimmer(std::span<const Solid> solids, const AxialTree& tree, const AreaTree* areas)
        : solids_(solids), tree_(tree), areas_(areas) {}

    /// `own` is the face's brush, or null for a patch.
    void add(Face face, const Solid* own, std::vector<Face>& kept) {
        face.is_of_patch = own == nullptr;
        if (!face.polygon.empty() && !is_buried(face.polygon, face) && trim(face, own)) {
            kept.push_back(std::move(face));
        }
    }

private:
    /// Whether no area lies before any of it. Water and triggers may be reached from inside a wall.
    [[nodiscard]] bool is_buried(const Polygon& polygon, const Face& face) const {
        return areas_ != nullptr && face.contents.has(decl::Content::solid) &&
               !areas_->area_at(centre_of(polygon) + kTolerance * face.plane.normal) &&
               carve(*areas_, polygon, face.plane.normal, {kTolerance, kTolerance}).empty();
    }

    /// Returns whether any of it is left.
    bool trim(Face& face, const Solid* own) {
        // A brush that only touches the face's rim covers none of it.
        const Box bounds = bounds_of(face.polygon);
        const Vec3 margin = (bounds.sizes().array() > 4 * kTolerance).select(Vec3::Constant(-kTolerance), kTolerance);
        near_.clear();
        tree_.visit({bounds.min() - margin, bounds.max() + margin}, [&](std::uint32_t index) {
            const Solid& solid = solids_[index];
            if (&solid != own && solid.is_closed && solid.contents == face.contents && may_cover(solid, face, own)) {
                near_.push_back(index);
            }
            return false;
        });
        if (near_.empty()) {
            return true;
        }
        sort_unique(near_);
        pieces_.assign(1, face.polygon);
        for (const std::uint32_t index : near_) {
            take_away(solids_[index]);
            if (pieces_.size() > kMostPieces) {
                return true;
            }
        }
        if (pieces_.size() > 1) {
            std::erase_if(pieces_, [&](const Polygon& piece) { return is_buried(piece, face); });
        }
        if (pieces_.size() == 1) {
            face.polygon.swap(pieces_[0]);
        }
        return !pieces_.empty();
    }

    /// Two brushes' sides that are flush both stay, or each would remove the other.
    static bool may_cover(const Solid& solid, const Face& face, const Solid* own) {
        return std::ranges::none_of(solid.planes, [&](const Plane& plane) {
            const auto [lowest, highest] = distance_range(face.polygon, plane);
            return lowest >= -kTolerance &&
                   (highest > kTolerance || (own != nullptr && plane.normal.dot(face.plane.normal) > 0));
        });
    }

    void take_away(const Solid& solid) {
        left_.clear();
        for (Polygon& piece : pieces_) {
            const auto before = std::ssize(left_);
            inside_ = piece;
            const bool meets = std::ranges::all_of(solid.planes, [&](const Plane& plane) {
                const auto [lowest, highest] = distance_range(inside_, plane);
                if (highest > kTolerance && lowest < -kTolerance) {
                    halves_ = split(inside_, plane, kTolerance, std::move(halves_));
                    left_.push_back(halves_.front);
                    inside_.swap(halves_.back);
                }
                return highest <= kTolerance || lowest < -kTolerance;
            });
            if (!meets) {
                left_.erase(left_.begin() + before, left_.end());
                left_.push_back(std::move(piece));
            }
        }
        pieces_.swap(left_);
    }

    std::span<const Solid> solids_;
    const AxialTree& tree_;
    const AreaTree* areas_;
    std::vector<std::uint32_t> near_;
    std::vector<Polygon> pieces_;
    std::vector<Polygon> left_;
    Polygon inside_;
    PolygonHalves halves_;
};

void add_sides(const Solid& solid, const Materials& materials, Trimmer& trimmer, std::vector<Face>& faces) {
    for (std::size_t i = 0; i < solid.planes.size(); ++i) {
        const BrushSide& side = solid.brush->sides[i];
        const MaterialTraits& material = materials[side.material];
        if (const Contents contents = contents_of(material); contents != Contents{}) {
            trimmer.add({to_polygon(face_of(solid.brush->cell, side.plane)), solid.planes[i], &material, contents},
                        &solid, faces);
        }
    }
}

/// Nothing for a triangle with no area.
std::optional<Plane> plane_of(const Vec3& a, const Vec3& b, const Vec3& c) {
    const Vec3 normal = (b - a).cross(c - a);
    const double length = normal.norm();
    return length > kRounding * (c - a).norm() && length > 0 ? std::optional(Plane::through(a, normal / length))
                                                             : std::nullopt;
}

void add_facets(const Patch& patch, const MaterialTraits& material, Trimmer& trimmer, std::vector<Face>& faces) {
    const Contents contents = contents_of(material);
    const std::size_t height = patch.cuts(1).size();
    std::vector<Vec3> grid;
    grid.reserve(patch.cuts(0).size() * height);
    for (const double across : patch.cuts(0)) {
        for (const double down : patch.cuts(1)) {
            grid.push_back(patch.position_at({across, down}));
        }
    }
    for (std::size_t at = 0; at + height < grid.size(); ++at) {
        if ((at + 1) % height == 0) {
            continue;
        }
        const auto& [a, b, c, d] = std::tie(grid[at], grid[at + height], grid[at + height + 1], grid[at + 1]);
        const std::optional<Plane> first = plane_of(a, b, c);
        const auto turns_left = [&](const Vec3& from, const Vec3& corner, const Vec3& to) {
            return (corner - from).cross(to - corner).dot(first->normal) >= -kRounding;
        };
        if (first && std::abs(first->distance(d)) < kTolerance && turns_left(b, c, d) && turns_left(c, d, a) &&
            turns_left(d, a, b)) {
            trimmer.add({{a, b, c, d}, *first, &material, contents}, nullptr, faces);
            continue;
        }
        if (first) {
            trimmer.add({{a, b, c}, *first, &material, contents}, nullptr, faces);
        }
        if (const std::optional<Plane> second = plane_of(a, c, d)) {
            trimmer.add({{a, c, d}, *second, &material, contents}, nullptr, faces);
        }
    }
}

std::vector<Face> faces_of_meshes(const ModelSource& model, const Materials& materials, Trimmer trimmer) {
    std::vector<Face> faces;
    for (const auto& [mesh, material] : map_meshes(model, materials)) {
        if (const Contents contents = contents_of(materials[material]); contents != Contents{}) {
            for (const Polygon& triangle : polygons_of(mesh)) {
                const Plane plane = Plane::through(triangle[0], normal_of(triangle));
                trimmer.add({triangle, plane, &materials[material], contents}, nullptr, faces);
            }
        }
    }
    return faces;
}

}  // namespace

std::vector<Face> find_faces(const ModelSource& model, std::span<const Solid> solids, const Materials& materials,
                             const AreaTree* areas) {
    std::vector<Box> boxes(solids.size());
    std::ranges::transform(solids, boxes.begin(), &Solid::bounds);
    const AxialTree tree(std::move(boxes));
    std::vector<std::pair<const formats::MapPatch*, Vec3>> patches;
    for (const ModelSource::Part& part : model.parts) {
        for (const formats::MapPatch& patch : part.entity->patches) {
            patches.emplace_back(&patch, part.offset);
        }
    }
    constexpr std::size_t kPrimitivesInABatch = 64;
    const std::size_t count = solids.size() + patches.size();
    std::vector<std::vector<Face>> batches((count + kPrimitivesInABatch - 1) / kPrimitivesInABatch);
    for_each_index(batches.size(), [&](std::size_t batch) {
        Trimmer trimmer(solids, tree, areas);
        for (std::size_t i = batch * kPrimitivesInABatch; i < std::min(count, (batch + 1) * kPrimitivesInABatch); ++i) {
            if (i < solids.size()) {
                add_sides(solids[i], materials, trimmer, batches[batch]);
                continue;
            }
            const auto& [written, offset] = patches[i - solids.size()];
            const MaterialTraits& material = materials[materials.of_map[written->material]];
            std::string defect;
            if (const auto patch = contents_of(material) != Contents{}
                                       ? Patch::make(*written, offset, defect, Patch::Use::collision)
                                       : std::nullopt) {
                add_facets(*patch, material, trimmer, batches[batch]);
            }
        }
    });
    batches.push_back(faces_of_meshes(model, materials, {solids, tree, areas}));
    return concatenate(std::move(batches));
}

}  // namespace bspc::cm
