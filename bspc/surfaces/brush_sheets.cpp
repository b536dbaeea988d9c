#include "surfaces/carve.hpp"

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <cmath>
#include <map>
#include <tuple>

#include "base/parallel.hpp"
#include "geometry/tolerances.hpp"
#include "surfaces/hidden_faces.hpp"
#include "surfaces/triangle_sheets.hpp"

namespace bspc {
namespace {

struct Face {
    const Brush* brush = nullptr;
    const BrushSide* side = nullptr;
    /// The side's material and plane as one number, then the face's place in the brushes' order.
    std::pair<std::uint64_t, std::size_t> order;
    /// 0, or its number if it is discrete.
    std::uint32_t discrete = 0;

    [[nodiscard]] auto group() const { return std::pair(order.first, discrete); }
};

std::vector<Face> visible_faces(const Brushes& brushes, const Materials& materials) {
    std::vector<Face> faces;
    std::uint32_t discrete_count = 0;
    for (const Brush& brush : brushes.list) {
        for (const BrushSide& side : brush.sides) {
            if (const MaterialTraits& material = materials[side.material]; material.visible) {
                const std::uint64_t key = key_of(static_cast<std::uint32_t>(side.material), index_of(side.plane));
                faces.push_back({&brush, &side, {key, faces.size()}, material.discrete ? 2 * ++discrete_count : 0});
            }
        }
    }
    boost::sort::pdqsort_branchless(faces.begin(), faces.end(),
                                    [](const Face& a, const Face& b) { return a.order < b.order; });
    return faces;
}

bool agree(const TextureProjection& a, const TextureProjection& b, const Polygon& polygon) {
    return std::ranges::all_of(
        polygon, [&](const Vec3& point) { return (a.at(point) - b.at(point)).cwiseAbs().maxCoeff() <= kSameTexture; });
}

bool look_alike(const FaceStyle& a, const FaceStyle& b) {
    const auto look = [](const FaceStyle& each) {
        return std::tie(each.is_mirrored, each.casts_shadow, each.smoothing_angle, each.concave_angle,
                        each.smoothing_group);
    };
    return look(a) == look(b);
}

/// The sheet as it is seen from behind.
Sheet mirror_of(Sheet sheet) {
    sheet.normal = -sheet.normal;
    sheet.shading.value.tail<3>() = sheet.normal;
    // The inside of a brush is not blended with its outside.
    sheet.smoothing.group += std::int64_t{1} << 32U;
    std::ranges::for_each(sheet.pieces, [](Polygon& piece) { std::ranges::reverse(piece); });
    return sheet;
}

struct FacePolygon {
    const Face* face;
    Polygon polygon;
};

/// Sorts the faces of one plane and material into sets that are shaded alike.
class AlikeFaces {
public:
    void add(const Face& face, Polygon polygon, bool stays_alone) {
        if (sets_.empty()) {
            reference_ = polygon[0];
        }
        const Vec2 coordinates = face.side->texture.at(reference_);
        const std::size_t set = stays_alone ? sets_.size() : first_match(face, polygon, coordinates);
        if (set == sets_.size()) {
            sets_.emplace_back();
            if (set >= kFewSets && !stays_alone) {
                later_sets_.emplace(square_of(coordinates), set);
            }
        }
        sets_[set].push_back({&face, std::move(polygon)});
    }

    std::vector<std::vector<FacePolygon>> take() { return std::move(sets_); }

private:
    /// A face is compared with each of the first sets. Texture lock can make thousands more, and those are looked up by
    /// their texture coordinates at one point.
    static constexpr std::size_t kFewSets = 64;
    /// In repeats. Projections that agree on a face may have drifted this far apart at that point.
    static constexpr double kDrift = 4 * kSameTexture;

    using Square = std::pair<double, double>;

    static Square square_of(const Vec2& coordinates) {
        return {std::floor(coordinates.x() / (2 * kDrift)), std::floor(coordinates.y() / (2 * kDrift))};
    }

    /// The number of sets if there is none.
    [[nodiscard]] std::size_t first_match(const Face& face, const Polygon& polygon, const Vec2& coordinates) const {
        const auto matches = [&](std::size_t set) {
            const Face& leader = *sets_[set][0].face;
            return look_alike(leader.brush->style, face.brush->style) &&
                   agree(leader.side->texture, face.side->texture, polygon);
        };
        for (std::size_t set = 0; set < std::min(sets_.size(), kFewSets); ++set) {
            if (matches(set)) {
                return set;
            }
        }
        std::size_t first = sets_.size();
        const auto [s, t] = square_of(coordinates - Vec2::Constant(kDrift));
        for (const Square& square : {Square{s, t}, Square{s + 1, t}, Square{s, t + 1}, Square{s + 1, t + 1}}) {
            // The latest sets come last, and are the likeliest to be near the face.
            auto [begin, end] = later_sets_.equal_range(square);
            for (std::size_t tried = 0; end != begin && tried < kFewSets; ++tried) {
                const std::size_t set = (--end)->second;
                first = set < first && matches(set) ? set : first;
            }
        }
        return first;
    }

    std::vector<std::vector<FacePolygon>> sets_;
    Vec3 reference_ = Vec3::Zero();
    std::multimap<Square, std::size_t> later_sets_;
};

/// The faces share a plane and a material.
std::vector<Sheet> sheets_of(std::span<const Face> faces, const Brushes& brushes, const Materials& materials,
                             const AreaTree& tree, const HiddenFaces& hidden) {
    AlikeFaces alike;
    for (const Face& face : faces) {
        if (Polygon polygon = to_polygon(face_of(face.brush->cell, face.side->plane)); !polygon.empty()) {
            alike.add(face, std::move(polygon), materials[face.side->material].painted);
        }
    }

    const Vec3& normal = brushes.planes[faces[0].side->plane].normal;
    const MaterialTraits& material = materials[faces[0].side->material];
    SheetCarver carver(tree, material);
    std::vector<Sheet>& sheets = carver.sheets();
    for (std::vector<FacePolygon>& members : alike.take()) {
        const Face& leader = *members[0].face;
        Sheet prototype = flat_sheet({.material = leader.side->material, .discrete = leader.discrete}, normal,
                                     members[0].polygon[0], leader.side->texture);
        const FaceStyle& style = leader.brush->style;
        prototype.surface.casts_shadow = style.casts_shadow;
        prototype.smoothing = smoothing_of(style, material);
        prototype.may_overlap = members.size() > 1;
        if (members[0].polygon.size() == 4) {
            prototype.quad_use = quad_use_of(material);
            prototype.surface.quad = prototype.quad_use == QuadUse::none ? 0 : 1;
        }
        const std::size_t first_sheet = sheets.size();
        carver.begin(prototype);
        for (auto& [face, polygon] : members) {
            // A decal that has sunk into its wall by a hairline is still meant to show.
            const CarveMargins margins{.coplanar = face->brush->contents.opaque ? kRounding : kSkin,
                                       .vertex = kRounding};
            for (const Polygon& piece : hidden.remains_of(*face->brush, *face->side, std::move(polygon))) {
                carver.add(piece, margins);
            }
        }
        if (style.is_mirrored && material.declaration->cull == decl::Cull::front_sided && !material.deformed) {
            for (std::size_t index = first_sheet, end = sheets.size(); index < end; ++index) {
                sheets.push_back(mirror_of(sheets[index]));
            }
        }
    }
    return std::move(sheets);
}

}  // namespace

std::vector<Sheet> brush_sheets(const Brushes& brushes, const Materials& materials, const AreaTree& tree) {
    const std::vector<Face> faces = visible_faces(brushes, materials);
    const HiddenFaces hidden(brushes, materials, tree);
    const auto groups = runs_of(std::span(faces), &Face::group);
    return concatenate(map_parallel(
        groups, [&](std::span<const Face> group) { return sheets_of(group, brushes, materials, tree, hidden); }));
}

}  // namespace bspc
