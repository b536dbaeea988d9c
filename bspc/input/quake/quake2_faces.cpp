#include "input/quake/conversions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "decl/text.hpp"
#include "formats/game_files.hpp"

namespace bspc {
namespace {

using formats::FaceFlags;

constexpr std::uint32_t kClip = FaceFlags::kPlayerClip | FaceFlags::kMonsterClip | FaceFlags::kProjectileClip;

struct NamedFlags {
    std::string_view name;
    FaceFlags flags;
};

/// The editor's textures that each of Quake 2's folders holds, for when their .wal files are absent.
constexpr std::array kEditorTextures{
    NamedFlags{"clip", {.contents = FaceFlags::kPlayerClip | FaceFlags::kMonsterClip}},
    NamedFlags{"clip_mon", {.contents = FaceFlags::kMonsterClip}},
    NamedFlags{"origin", {.contents = FaceFlags::kOrigin}},
    NamedFlags{"hint", {.surface = FaceFlags::kHint}},
    NamedFlags{"skip", {.surface = FaceFlags::kSkip}},
    NamedFlags{"trigger", {.surface = FaceFlags::kNoDraw}},
    NamedFlags{"sky1", {.surface = FaceFlags::kSky}},
};

/// The materials of the faces that are not drawn. The first that shares a flag with the face applies.
constexpr std::array kUndrawn{
    NamedFlags{"textures/hint", {.surface = FaceFlags::kHint}},
    NamedFlags{"textures/common/skip", {.surface = FaceFlags::kSkip}},
    NamedFlags{"textures/origin", {.contents = FaceFlags::kOrigin}},
    NamedFlags{kAreaportalMaterial, {.contents = FaceFlags::kAreaportal}},
    NamedFlags{"textures/clip", {.contents = kClip}},
    NamedFlags{"textures/skip", {.surface = FaceFlags::kNoDraw}},
};

struct Look {
    std::string_view name;
    FaceFlags flags;
    std::string_view keywords;
    /// Of the looks that have a stage, only the first that fits applies.
    std::optional<std::string_view> stage;
};

constexpr std::array kLooks{
    Look{"water", {.contents = FaceFlags::kWater}, "water twoSided noShadows"},
    Look{"slime", {.contents = FaceFlags::kSlime}, "slime twoSided noShadows"},
    Look{"lava", {.contents = FaceFlags::kLava}, "lava twoSided noShadows"},
    Look{"mist", {.contents = FaceFlags::kMist}, "nonSolid twoSided"},
    Look{"sky", {.surface = FaceFlags::kSky}, "sky noShadows noImpact forceOpaque", ""},
    Look{"trans33", {.surface = FaceFlags::kTrans33}, "translucent", "blend blend alpha 0.33"},
    Look{"trans66", {.surface = FaceFlags::kTrans66}, "translucent", "blend blend alpha 0.66"},
    Look{"alphatest", {.surface = FaceFlags::kAlphaTest}, "", "blend diffuseMap alphaTest 0.5"},
};

struct Looks {
    /// A bit for each row of kLooks.
    std::uint32_t rows = 0;
    /// How brightly the face glows.
    std::uint32_t light = 0;

    auto operator<=>(const Looks&) const = default;
};

bool share_a_flag(const FaceFlags& a, const FaceFlags& b) {
    return (a.contents & b.contents) != 0 || (a.surface & b.surface) != 0;
}

/// Whether nothing but the flags of its faces says what the material is.
bool is_plain_image(const std::string& name, const decl::Library& library) {
    if (!library.dialect().undeclared_material_is_opaque || library.find(decl::DeclType::material, name)) {
        return false;
    }
    return library.material(name).value.drawn() && name.find('"') == std::string::npos;
}

FaceFlags defaults_of(const std::string& name, const decl::Library& library, const formats::GameFiles* files) {
    if (const auto wal = find_wal(name, files)) {
        return wal->flags;
    }
    const std::string last = decl::to_lower(name.substr(name.rfind('/') + 1));
    const auto* row = std::ranges::find(kEditorTextures, last, &NamedFlags::name);
    return row != kEditorTextures.end() && is_plain_image(name, library) ? row->flags : FaceFlags{};
}

std::optional<std::string_view> undrawn_material_of(FaceFlags flags) {
    // Old maps mark their skies as not drawn, since the engine draws them apart.
    if ((flags.surface & FaceFlags::kSky) != 0) {
        flags.surface &= ~FaceFlags::kNoDraw;
    }
    // A window or a liquid may be a clip as well.
    constexpr std::uint32_t kVisibleContents = 2 * FaceFlags::kMist - 1;
    if ((flags.contents & kVisibleContents) != 0) {
        flags.contents &= ~kClip;
    }
    const auto* row =
        std::ranges::find_if(kUndrawn, [&](const NamedFlags& each) { return share_a_flag(each.flags, flags); });
    return row != kUndrawn.end() ? std::optional(row->name) : std::nullopt;
}

Looks looks_of(const FaceFlags& flags) {
    Looks looks{.light = (flags.surface & FaceFlags::kLight) != 0 ? flags.value : 0};
    for (std::size_t row = 0; row < kLooks.size(); ++row) {
        looks.rows |= share_a_flag(kLooks[row].flags, flags) ? 1U << row : 0;
    }
    return looks;
}

decl::Material material_with(Looks looks, const std::string& image, bool needs_own_name) {
    std::string name = image;
    std::string keywords;
    std::optional<std::string_view> stage;
    for (std::size_t row = 0; row < kLooks.size(); ++row) {
        if ((looks.rows >> row & 1U) != 0) {
            name += needs_own_name ? fmt::format("#{}", kLooks[row].name) : "";
            keywords += fmt::format("{} ", kLooks[row].keywords);
            stage = stage ? stage : kLooks[row].stage;
        }
    }
    decl::Library library(decl::dialect(decl::DialectId::native));
    library.add(decl::Source("<built in>", fmt::format(R"(implied {{ {} {{ {} map "{}" }} }})", keywords,
                                                       stage.value_or("blend diffuseMap"), image)));
    decl::Material material = library.material("implied").value;
    if (looks.light > 0) {
        name += needs_own_name ? fmt::format("#light{}", looks.light) : "";
        material.properties.push_back({std::string(kFaceLight), {std::to_string(looks.light)}});
    }
    material.name = std::move(name);
    return material;
}

template <class Visit>
void for_each_face(formats::Map& map, const Visit& visit) {
    for (formats::MapEntity& entity : map.entities) {
        for (formats::MapBrush& brush : entity.brushes) {
            brush.flags.resize(brush.sides.size());
            for (std::size_t i = 0; i < brush.sides.size(); ++i) {
                visit(brush.sides[i], brush.flags[i]);
            }
        }
    }
}

}  // namespace

std::optional<formats::WalHeader> find_wal(std::string_view material, const formats::GameFiles* files) {
    const formats::GameFile* file = files != nullptr ? files->find(fmt::format("{}.wal", material)) : nullptr;
    return file != nullptr ? formats::read_wal_header(files->read(*file)) : std::nullopt;
}

void apply_quake2_flags(formats::Map& map, const decl::Library& library, const formats::GameFiles* files) {
    std::vector<FaceFlags> defaults(map.materials.size());
    std::ranges::transform(map.materials, defaults.begin(),
                           [&](const std::string& name) { return defaults_of(name, library, files); });
    MaterialIndex index(map);
    for_each_face(map, [&](formats::MapSide& side, FaceFlags& flags) {
        if (!flags.replaces_defaults) {
            flags.contents |= defaults[side.material].contents;
            flags.surface |= defaults[side.material].surface;
            flags.value = defaults[side.material].value;
        }
        if (const auto material = undrawn_material_of(flags)) {
            side.material = index.of(*material);
        }
    });
}

ImpliedMaterials imply_quake2_materials(formats::Map& map, const decl::Library& library) {
    std::vector<std::string> names(map.materials.size());
    std::ranges::transform(map.materials, names.begin(), decl::canonical_name);
    std::set<std::pair<std::uint32_t, Looks>> uses;
    for_each_face(map, [&](const auto& side, const auto& flags) { uses.emplace(side.material, looks_of(flags)); });
    std::map<std::string, std::set<Looks>> looks_by_name;
    for (const auto& [material, looks] : uses) {
        looks_by_name[names[material]].insert(looks);
    }

    ImpliedMaterials implied;
    MaterialIndex index(map);
    std::map<std::pair<std::uint32_t, Looks>, std::uint32_t> replacements;
    for (const auto& [material, looks] : uses) {
        if (const std::string& name = names[material]; looks != Looks{} && is_plain_image(name, library)) {
            const decl::Material made = material_with(looks, name, looks_by_name[name].size() > 1);
            replacements[{material, looks}] = index.of(made.name);
            implied.try_emplace(decl::canonical_name(made.name), made);
        }
    }
    for_each_face(map, [&](formats::MapSide& side, const FaceFlags& flags) {
        if (const auto found = replacements.find({side.material, looks_of(flags)}); found != replacements.end()) {
            side.material = found->second;
        }
    });
    return implied;
}

}  // namespace bspc
