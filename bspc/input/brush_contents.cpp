#include "input/brush_contents.hpp"

#include <algorithm>
#include <array>

#include "geometry/tolerances.hpp"
#include "input/materials.hpp"
#include "input/model_sources.hpp"

namespace bspc {
namespace {

using decl::Content;
using formats::FaceFlags;

struct Quake2Contents {
    std::uint32_t bit;
    decl::Flags<Content> flags;
};

/// Each of these keeps a brush from sealing.
constexpr std::array kQuake2Contents{
    Quake2Contents{FaceFlags::kWindow, {Content::solid}},
    Quake2Contents{FaceFlags::kAux, {}},
    Quake2Contents{FaceFlags::kMist, {}},
    Quake2Contents{FaceFlags::kLava, {Content::lava}},
    Quake2Contents{FaceFlags::kSlime, {Content::slime}},
    Quake2Contents{FaceFlags::kWater, {Content::water}},
    Quake2Contents{FaceFlags::kPlayerClip, {Content::player_clip}},
    Quake2Contents{FaceFlags::kMonsterClip, {Content::monster_clip}},
};

bmap::Contents without_compiler_contents(decl::Flags<Content> flags) {
    using enum Content;
    return static_cast<bmap::Contents>(flags.bits()) &
           ~bmap::contents_of(opaque, areaportal, no_carve, origin, detail, structural);
}

bool is_liquid(decl::Flags<Content> flags) {
    return flags.has(Content::water) || flags.has(Content::slime) || flags.has(Content::lava);
}

bool repeats_an_earlier_plane(const formats::MapBrush& brush, std::size_t side) {
    const auto unit = [](const formats::MapSide& each) -> Eigen::Vector4d {
        return Eigen::Vector4d(each.plane.data()) / Vec3(each.plane.data()).norm();
    };
    return std::ranges::any_of(std::span(brush.sides).first(side), [&](const formats::MapSide& other) {
        return (unit(other) - unit(brush.sides[side])).norm() < kRounding;
    });
}

void apply_quake2_face(const FaceFlags& face, decl::Span span, BrushContents& contents) {
    constexpr std::uint32_t kSeeThrough = FaceFlags::kTrans33 | FaceFlags::kTrans66 | FaceFlags::kAlphaTest;
    std::optional<decl::Flags<Content>> stated;
    for (const auto& [bit, flags] : kQuake2Contents) {
        if ((face.contents & bit) != 0) {
            stated = stated.value_or(decl::Flags<Content>()) | flags;
        }
    }
    if (stated) {
        contents.flags = *stated;
    }
    if ((face.contents & FaceFlags::kSolid) != 0) {
        contents.flags.set(Content::solid);
    }
    const bool is_flagged = (face.contents & (FaceFlags::kDetail | FaceFlags::kTranslucent)) != 0;
    if (is_flagged) {
        contents.flags.set(Content::detail);
    }
    if (stated || is_flagged || (face.surface & kSeeThrough) != 0) {
        contents.opaque = false;
        contents.deciding_face = span;
    }
}

class Decider {
public:
    Decider(const Conventions& conventions, const Materials& materials, const decl::Dialect& dialect)
        : conventions_(conventions), materials_(materials), first_side_counts_(dialect.first_side_counts_for_opacity) {}

    [[nodiscard]] BrushContents contents_of(const formats::MapBrush& brush, EntityRole role, bool is_world) const {
        BrushContents contents = by_all_faces(brush);
        contents.may_be_portal_volume = conventions_.has_portal_volumes;
        // Detail and walls concern only the world. An entity's brushes hide each other by their materials.
        if (!is_world || contents.is_areaportal()) {
            return contents;
        }
        Fill fill = Fill::solid;
        if (conventions_.contents_from == ContentsFrom::first_face) {
            fill = apply_first_face(brush, contents);
        } else if (conventions_.face_flags == FaceFlagsAre::quake3) {
            apply_detail_bit(brush, contents);
        }
        // Only solid brushes become detail, so a sky in a detail entity still seals.
        if (is_detail(role) && fill != Fill::sky) {
            contents.flags.set(Content::detail);
            contents.opaque = contents.hides_open_first_side = false;
            if (role == EntityRole::illusionary) {
                contents.flags.clear(Content::solid);
            }
        }
        return contents;
    }

    /// An entity's brushes follow the same rules as the world's.
    [[nodiscard]] bmap::Contents collision_of(const formats::MapBrush& brush, EntityRole role) const {
        const BrushContents contents = contents_of(brush, EntityRole::own, true);
        if (role == EntityRole::illusionary || (contents.is_areaportal() && conventions_.has_portal_volumes)) {
            return 0;
        }
        const auto has_ladder_material = [&](const formats::MapSide& side) {
            return material_of(side).declaration->flags.has(decl::MaterialFlag::ladder);
        };
        const auto has_ladder_bit = [&](const FaceFlags& face) {
            return conventions_.face_flags == FaceFlagsAre::quake2 && (face.contents & FaceFlags::kLadder) != 0;
        };
        const bool is_ladder =
            std::ranges::any_of(brush.sides, has_ladder_material) || std::ranges::any_of(brush.flags, has_ladder_bit);
        return without_compiler_contents(contents.flags) | (is_ladder ? bmap::contents_of(Content::ladder) : 0);
    }

private:
    [[nodiscard]] const MaterialTraits& material_of(const formats::MapSide& side) const {
        return materials_[materials_.of_map[side.material]];
    }

    [[nodiscard]] BrushContents by_all_faces(const formats::MapBrush& brush) const {
        BrushContents contents{.opaque = true};
        for (std::size_t i = 0; i < brush.sides.size(); ++i) {
            const MaterialTraits& material = material_of(brush.sides[i]);
            contents.flags |= material.declaration->contents;
            if (contents.opaque && !material.opaque && !repeats_an_earlier_plane(brush, i)) {
                contents.hides_open_first_side = i == 0 && !first_side_counts_;
                contents.opaque = contents.hides_open_first_side;
            }
        }
        return contents;
    }

    Fill apply_first_face(const formats::MapBrush& brush, BrushContents& contents) const {
        const auto fill_at = [&](std::size_t side) {
            const MaterialTraits& material = material_of(brush.sides[side]);
            return fill_of(*material.declaration, material.is_implied);
        };
        const std::optional<std::size_t> side = deciding_side(brush.sides.size(), fill_at);
        if (!side) {
            return Fill::empty;
        }
        const Fill fill = fill_at(*side);
        contents.hides_open_first_side = false;
        contents.opaque = fill == Fill::solid || fill == Fill::sky;
        contents.flags = contents.opaque ? decl::Flags<Content>{Content::solid}
                                         : material_of(brush.sides[*side]).declaration->contents;
        for (std::size_t other = 0; other < brush.sides.size(); ++other) {
            contents.opaque = contents.opaque && fill_at(other) != Fill::open;
        }
        if (conventions_.face_flags != FaceFlagsAre::quake2 || brush.flags.empty() || fill == Fill::hint) {
            return fill;
        }
        apply_quake2_face(brush.flags[*side], brush.sides[*side].span, contents);
        // Quake 2's sky is a face of a solid brush.
        return fill == Fill::sky ? Fill::solid : fill;
    }

    /// The editors and id's q3map2 read the bit from the first face, and maps that were made with them have stray bits
    /// on the other faces of their walls. NetRadiant's q3map2 reads every face, and such maps leak there.
    static void apply_detail_bit(const formats::MapBrush& brush, BrushContents& contents) {
        const auto has_bit = [](const FaceFlags& face) { return (face.contents & FaceFlags::kDetail) != 0; };
        if (brush.flags.empty() || !has_bit(brush.flags[0]) || contents.flags.has(Content::structural)) {
            return;
        }
        if (contents.opaque && !std::ranges::all_of(brush.flags, has_bit)) {
            contents.deciding_face = brush.sides[0].span;
        }
        contents.flags.set(Content::detail);
        contents.opaque = contents.hides_open_first_side = false;
    }

    const Conventions& conventions_;
    const Materials& materials_;
    bool first_side_counts_;
};

}  // namespace

void decide_contents(ModelSources& sources, const Input& input, const Materials& materials,
                     const decl::Dialect& dialect) {
    const Decider decider(*input.conventions, materials, dialect);
    const auto decide = [&](ModelSource& model) {
        for (ModelSource::Part& part : model.parts) {
            part.contents.reserve(part.entity->brushes.size());
            for (const formats::MapBrush& brush : part.entity->brushes) {
                BrushContents& contents =
                    part.contents.emplace_back(decider.contents_of(brush, part.style.role, model.is_world()));
                contents.collision = decider.collision_of(brush, part.style.role);
                // The tree would take away the faces between an entity's opaque brushes.
                contents.opaque =
                    model.is_world() ? contents.opaque || brush.only_seals : contents.opaque && part.style.merges;
            }
        }
    };
    decide(sources.world);
    std::ranges::for_each(sources.brush_entities, decide);
}

bmap::Contents collision_contents(const decl::Material& material) {
    return without_compiler_contents(material.contents) |
           (material.flags.has(decl::MaterialFlag::ladder) ? bmap::contents_of(Content::ladder) : 0);
}

bool is_implied(const decl::Lookup<decl::Material>& lookup) {
    return lookup.status == decl::Status::built_in &&
           (lookup.value.drawn() || std::ranges::count(lookup.value.name, '/') == 1);
}

Fill fill_of(const decl::Material& material, bool is_implied) {
    if (material.contents.has(Content::origin)) {
        return Fill::origin;
    }
    if (material.flags.has(decl::MaterialFlag::hint)) {
        return Fill::hint;
    }
    if (material.flags.has(decl::MaterialFlag::skip)) {
        return Fill::empty;
    }
    if (!is_implied && !material.seals()) {
        return Fill::open;
    }
    if (is_implied && is_liquid(material.contents)) {
        return Fill::liquid;
    }
    if (is_implied && material.contents.has(Content::player_clip)) {
        return Fill::clip;
    }
    return material.flags.has(decl::MaterialFlag::sky) ? Fill::sky : Fill::solid;
}

}  // namespace bspc
