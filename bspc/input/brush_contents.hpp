#pragma once

#include <optional>

#include "decl/library.hpp"
#include "formats/bmap.hpp"

namespace bspc {

struct Input;
struct Materials;
struct ModelSources;

/// What a brush is made of, in one set of terms for every game.
struct BrushContents {
    /// Such as `solid`, `water`, `player_clip`, `areaportal` and `detail`.
    decl::Flags<decl::Content> flags;
    /// What a trace meets in it, or 0.
    bmap::Contents collision = 0;
    /// It seals, and hides what is inside it.
    bool opaque = false;
    /// If all its sides are areaportals, it is one portal rather than a mistake.
    bool may_be_portal_volume = false;
    /// It is opaque only because the engine ignores its first side.
    bool hides_open_first_side = false;
    /// The face whose flags keep it from sealing, where those of a face do.
    std::optional<decl::Span> deciding_face;

    [[nodiscard]] bool is_areaportal() const { return flags.has(decl::Content::areaportal); }
    [[nodiscard]] bool is_detail() const { return flags.has(decl::Content::detail); }
};

/// What a trace meets in a surface of this material. Contents that only a compiler heeds, such as `detail`, are left
/// out.
bmap::Contents collision_contents(const decl::Material& material);

/// Gives each part of each model the contents of its brushes.
void decide_contents(ModelSources& sources, const Input& input, const Materials& materials,
                     const decl::Dialect& dialect);

/// What a face makes of its brush, where the first face decides.
enum class Fill : std::uint8_t {
    /// It leaves the choice to the next face.
    empty,
    /// One such face, anywhere, makes the brush a hint.
    hint,
    origin,
    clip,
    liquid,
    sky,
    solid,
    /// A material that is declared not to seal. One such face, anywhere, keeps the brush from sealing.
    open,
};

/// Whether the material is one of Quake's textures, which need no declaration and have no folder, or a plain image.
bool is_implied(const decl::Lookup<decl::Material>& lookup);

Fill fill_of(const decl::Material& material, bool is_implied);

/// Nothing if all the sides are empty. `fill_at` gives the Fill of the side of that number.
template <class FillAt>
std::optional<std::size_t> deciding_side(std::size_t sides, const FillAt& fill_at) {
    std::optional<std::size_t> first;
    for (std::size_t side = 0; side < sides; ++side) {
        if (fill_at(side) == Fill::hint) {
            return side;
        }
        if (!first && fill_at(side) != Fill::empty) {
            first = side;
        }
    }
    return first;
}

}  // namespace bspc
