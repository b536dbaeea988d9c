#include "surfaces/hidden_faces.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numeric>
#include <string>
#include <tuple>

#include "base/limits.hpp"
#include "base/parallel.hpp"
#include "geometry/tolerances.hpp"
#include "surfaces/triangle_sheets.hpp"

namespace bspc {
namespace {

using Region = std::vector<Plane>;

/// A step is one brush near one face. A heap of n brushes takes n squared.
constexpr std::size_t kMostOverlapSteps = 100'000'000;
constexpr std::size_t kOverlapStepsOfABrush = 2000;
constexpr std::size_t kStepsOfACut = 20;

/// The polygon, less all the convex regions. Each cut shares the other regions out among its pieces, so a floor under
/// n brushes takes about n log n steps.
std::vector<Polygon> subtract_all(Polygon polygon, std::span<const Region> regions) {
    struct Job {
        Polygon piece;
        std::vector<std::uint32_t> regions;
    };
    std::vector<Job> jobs;
    jobs.push_back({std::move(polygon), std::vector<std::uint32_t>(regions.size())});
    std::iota(jobs[0].regions.begin(), jobs[0].regions.end(), 0);
    std::vector<Polygon> remains;
    while (!jobs.empty()) {
        Job job = std::move(jobs.back());
        jobs.pop_back();
        if (job.regions.empty()) {
            remains.push_back(std::move(job.piece));
            continue;
        }
        const auto middle = job.regions.begin() + std::ssize(job.regions) / 2;
        std::vector<Polygon> pieces{std::move(job.piece)};
        subtract(pieces, regions[*middle]);
        job.regions.erase(middle);
        for (Polygon& piece : pieces) {
            Job& next = jobs.emplace_back(Job{std::move(piece)});
            std::ranges::copy_if(job.regions, std::back_inserter(next.regions),
                                 [&](std::uint32_t region) { return !lies_outside(next.piece, regions[region]); });
        }
    }
    return remains;
}

/// Whether it is drawn where its polygon is, and from the front. A liquid's waves stay near enough.
bool stays_in_place(const MaterialTraits& material, bool is_liquid) {
    const decl::Material& look = *material.declaration;
    return !look.polygon_offset && look.cull != decl::Cull::back_sided && look.sort != decl::sort::kSubview &&
           !material.fog_light && (!material.deformed || (is_liquid && quad_use_of(material) == QuadUse::none));
}

bool is_drawn_opaque(const MaterialTraits& material) {
    return material.declaration->drawn() && material.declaration->coverage == decl::Coverage::opaque;
}

bool hides_overlaps(const Brushes& brushes) {
    return !brushes.list.empty() && brushes.list[0].style.overlaps != Overlaps::kept;
}

std::vector<Box> boxes_of_brushes(const Brushes& brushes) {
    std::vector<Box> boxes(hides_overlaps(brushes) ? brushes.list.size() : 0);
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        boxes[i] = bounds_of(brushes.list[i].cell);
    }
    return boxes;
}

}  // namespace

HiddenFaces::HiddenFaces(const Brushes& brushes, const Materials& materials, const AreaTree& tree)
    : brushes_(brushes), materials_(materials), index_(boxes_of_brushes(brushes)) {
    if (hides_overlaps(brushes)) {
        bodies_ = map_parallel(brushes.list, [&](const Brush& brush) { return describe(brush); });
        open_exposed_brushes(tree);
    }
}

HiddenFaces::Body HiddenFaces::describe(const Brush& brush) const {
    using decl::Content;
    Body body;
    for (const BrushSide& side : brush.sides) {
        const MaterialTraits& material = materials_[side.material];
        if (material.declaration->drawn()) {
            body.has_drawn_side = true;
            body.has_clear_side = body.has_clear_side || !is_drawn_opaque(material) || !stays_in_place(material, false);
        } else {
            body.has_undrawn_side = true;
        }
    }
    const decl::Flags<Content> flags = brush.contents.flags;
    const EntityRole role = brush.style.role;
    // The first that fits applies.
    const std::array<std::pair<bool, Filling>, 9> fillings{{
        {brush.contents.opaque, Filling::solid},
        {flags.has(Content::lava), Filling::lava},
        {flags.has(Content::slime), Filling::slime},
        {flags.has(Content::water), Filling::water},
        {!body.has_drawn_side, Filling::nothing},
        {!flags.has(Content::solid), Filling::mist},
        {role == EntityRole::fence || body.has_clear_side || !brush.style.merges, Filling::fence},
        {role == EntityRole::wall, Filling::wall},
        {true, Filling::solid},
    }};
    body.filling = std::ranges::find(fillings, true, &std::pair<bool, Filling>::first)->second;
    // The tree has dealt with the insides of those that seal.
    body.is_closed = body.filling >= Filling::wall && !brush.contents.opaque;
    return body;
}

void HiddenFaces::spend(std::size_t steps, const Brush& brush) const {
    const std::size_t spent = steps_ += steps;
    if (spent > kMostOverlapSteps + kOverlapStepsOfABrush * bodies_.size()) {
        // Which brush meets the limit depends on the threads, so only its model is named.
        throw BeyondLimit("the brushes run into each other more than the limit of " +
                              std::to_string(kMostOverlapSteps) + " times, and " +
                              std::to_string(kOverlapStepsOfABrush) +
                              " times each besides; delete the copies, or make some of them models",
                          brush.style.role == EntityRole::own ? brush.source.entity : 0);
    }
}

template <class IsWanted>
std::vector<HiddenFaces::Overlap> HiddenFaces::overlaps_of(const Brush& brush, PlaneId plane, const Polygon& polygon,
                                                           const IsWanted& is_wanted) const {
    std::vector<std::uint32_t> near;
    index_.visit(padded(bounds_of(polygon), kTouching), [&](std::uint32_t index) {
        near.push_back(index);
        return false;
    });
    spend(near.size(), brush);
    sort_unique(near);
    std::vector<Overlap> overlaps;
    for (const std::uint32_t index : near) {
        const Brush& other = brushes_.list[index];
        const BrushSide* in_plane = nullptr;
        const bool is_apart = &other == &brush || bodies_[index].filling == Filling::nothing ||
                              std::ranges::any_of(other.sides, [&](const BrushSide& side) {
                                  if (coplanar(side.plane, plane)) {
                                      in_plane = &side;
                                      return false;
                                  }
                                  return lies_outside(polygon, {&brushes_.planes[side.plane], 1});
                              });
        if (is_apart || !is_wanted(other, in_plane)) {
            continue;
        }
        Overlap& overlap = overlaps.emplace_back(Overlap{&other});
        for (const BrushSide& side : other.sides) {
            if (&side != in_plane) {
                overlap.region.push_back(brushes_.planes[side.plane]);
            }
        }
        const auto holds_all = [&](const Plane& each) { return distance_range(polygon, each).second <= kRounding; };
        if (std::ranges::all_of(overlap.region, holds_all)) {
            return {std::move(overlap)};
        }
    }
    spend(kStepsOfACut * overlaps.size(), brush);
    return overlaps;
}

std::optional<std::vector<std::size_t>> HiddenFaces::lids_of(const Brush& brush, const AreaTree& tree) const {
    std::vector<std::size_t> lids;
    for (const BrushSide& side : brush.sides) {
        const Polygon polygon =
            materials_[side.material].declaration->drawn() ? Polygon() : to_polygon(face_of(brush.cell, side.plane));
        if (polygon.empty()) {
            continue;
        }
        const auto is_lid = [&](const Brush& other, const BrushSide* in_plane) {
            return body_of(other).is_closed && (in_plane == nullptr || in_plane->plane != side.plane);
        };
        for (Piece& piece : carve(tree, polygon, brushes_.planes[side.plane].normal, {kSkin, kRounding})) {
            std::vector<Region> regions;
            for (Overlap& overlap : overlaps_of(brush, side.plane, piece.polygon, is_lid)) {
                lids.push_back(overlap.brush - brushes_.list.data());
                regions.push_back(std::move(overlap.region));
            }
            if (total_area(subtract_all(std::move(piece.polygon), regions)) > kHairline * kHairline) {
                return std::nullopt;
            }
        }
    }
    return lids;
}

/// An eye looks through caulk that nothing covers, and on through the caulk of the brushes behind it.
void HiddenFaces::open_exposed_brushes(const AreaTree& tree) {
    const auto lids = map_parallel(brushes_.list, [&](const Brush& brush) {
        return body_of(brush).is_closed ? lids_of(brush, tree) : std::vector<std::size_t>();
    });
    std::vector<std::vector<std::size_t>> covered_by(lids.size());
    std::vector<std::size_t> opened;
    for (std::size_t i = 0; i < lids.size(); ++i) {
        if (const auto& own = lids[i]) {
            std::ranges::for_each(*own, [&](std::size_t lid) { covered_by[lid].push_back(i); });
        } else {
            opened.push_back(i);
        }
    }
    while (!opened.empty()) {
        const std::size_t index = opened.back();
        opened.pop_back();
        if (std::exchange(bodies_[index].is_closed, false)) {
            opened.insert(opened.end(), covered_by[index].begin(), covered_by[index].end());
        }
    }
}

bool HiddenFaces::is_buried(const Brush& brush, const BrushSide& side, const Brush& other,
                            const BrushSide* touching) const {
    const Body& own = body_of(brush);
    const Body& body = body_of(other);
    if (body.is_closed) {
        return true;
    }
    const bool is_one_kind = own.filling == body.filling && brush.style.merges && other.style.merges;
    if (brush.style.overlaps == Overlaps::as_q3map2) {
        // Its builders lay one liquid's surface under another's, and inside volumes that are not drawn.
        return is_one_kind && own.is_liquid() &&
               std::ranges::count(other.sides, side.material, &BrushSide::material) > 0;
    }
    if (own.is_liquid()) {
        return is_one_kind || (body.filling > own.filling && touching != nullptr &&
                               materials_[touching->material].declaration->drawn());
    }
    return is_one_kind && own.filling < Filling::wall &&
           !(body.has_clear_side && is_drawn_opaque(materials_[side.material]));
}

bool HiddenFaces::gives_way(const Brush& brush, const BrushSide& side, const Brush& other,
                            const BrushSide& flush) const {
    const MaterialTraits& cover = materials_[flush.material];
    if (!cover.declaration->drawn() || !stays_in_place(cover, body_of(other).is_liquid())) {
        return false;
    }
    const bool is_qbsp = brush.style.overlaps == Overlaps::as_qbsp;
    if (!is_qbsp && !is_drawn_opaque(materials_[side.material])) {
        // q3map2 keeps clear faces, which are layers, unless a brush with no caulk holds them.
        const bool is_liquid = body_of(brush).is_liquid();
        return is_drawn_opaque(cover) ? is_liquid || !body_of(other).has_undrawn_side
                                      : is_liquid && flush.material == side.material && other.number < brush.number;
    }
    const auto rank = [&](const Brush& owner, const BrushSide& face) {
        const MaterialTraits& material = materials_[face.material];
        const Filling filling = body_of(owner).filling;
        // q3map2 drops a face that another holds wholly, so the larger wins. Rounding must not decide between twins.
        const double size = is_qbsp ? 0 : std::round(area_of(to_polygon(face_of(owner.cell, face.plane))) / kSnap);
        const std::int64_t number = owner.number;
        return std::tuple(is_drawn_opaque(material), is_qbsp || filling == Filling::solid ? filling : Filling::nothing,
                          !material.sky, owner.style.order, size, is_qbsp ? number : -number);
    };
    return rank(brush, side) < rank(other, flush);
}

std::vector<Polygon> HiddenFaces::remains_of(const Brush& brush, const BrushSide& side, Polygon polygon) const {
    const MaterialTraits& material = materials_[side.material];
    if (bodies_.empty() || !stays_in_place(material, body_of(brush).is_liquid())) {
        std::vector<Polygon> whole;
        whole.push_back(std::move(polygon));
        return whole;
    }
    const auto hides = [&](const Brush& other, const BrushSide* in_plane) {
        return in_plane != nullptr && in_plane->plane == side.plane ? gives_way(brush, side, other, *in_plane)
                                                                    : is_buried(brush, side, other, in_plane);
    };
    // Some brushes take a face away only if nothing is left of it.
    const bool stays_whole = material.unfragmented && !body_of(brush).is_liquid();
    std::vector<Region> all;
    std::vector<Region> cutting;
    for (Overlap& overlap : overlaps_of(brush, side.plane, polygon, hides)) {
        const bool is_on_world = body_of(*overlap.brush).filling == Filling::wall &&
                                 body_of(brush).filling == Filling::solid && is_drawn_opaque(material);
        if (!stays_whole && !is_on_world) {
            cutting.push_back(overlap.region);
        }
        all.push_back(std::move(overlap.region));
    }
    if (cutting.size() < all.size() && subtract_all(polygon, all).empty()) {
        return {};
    }
    return subtract_all(std::move(polygon), cutting);
}

}  // namespace bspc
