#include "input/conventions.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "decl/text.hpp"
#include "input/quake/conversions.hpp"

namespace bspc {
namespace {

// The engines of id Tech 4, for their own format.
constexpr Conventions kPlain{};
/// A .proc is only ever for an engine, and those that have no use for shadow volumes skip them.
constexpr Conventions kNative{.uses_shadow_volumes = true};
constexpr Conventions kDoom3{.groups_lose_origin = true, .uses_shadow_volumes = true};
constexpr Conventions kDarkMod{.uses_shadow_volumes = true, .has_parallel_sky = true};
constexpr Conventions kRbdoom{.editor_shows_image_of_name = false,
                              .groups_lose_origin = true,
                              .rotation_beats_scale = true,
                              .reads_extra_entities = true};

/// RBDOOM-3-BFG, for the Valve 220 maps that TrenchBroom saves.
constexpr Conventions kRbdoomValve{.has_origin_brushes = true,
                                   .editor_shows_image_of_name = false,
                                   .groups_are_world = true,
                                   .groups_lose_origin = true,
                                   .rotation_beats_scale = true,
                                   .reads_extra_entities = true,
                                   .mends_trenchbroom_names = true};

constexpr Flooding kQbspFlooding{.pivots = Pivots::may_be_outside, .zero_may_be_outside = true, .reads_nofill = true};
constexpr Flooding kQ3mapFlooding{.lift = 1, .pivots = Pivots::ignored, .reads_nofill = true};

constexpr Conventions quake_kin(ContentsFrom contents_from, FaceFlagsAre flags, bool skip_is_empty, Flooding flooding,
                                LightsOf lights) {
    return {.contents_from = contents_from,
            .face_flags = flags,
            .has_origin_brushes = true,
            .has_portal_volumes = true,
            .skip_is_empty = skip_is_empty,
            .overlaps = flags == FaceFlagsAre::quake3 ? Overlaps::as_q3map2 : Overlaps::as_qbsp,
            .has_quake_entities = true,
            .names_matter = false,
            .groups_are_world = true,
            .flooding = flooding,
            .lights = lights};
}

/// And Hexen II.
constexpr Conventions kQuake =
    quake_kin(ContentsFrom::first_face, FaceFlagsAre::ignored, false, kQbspFlooding, LightsOf::quake);
constexpr Conventions kHalfLife =
    quake_kin(ContentsFrom::first_face, FaceFlagsAre::ignored, true, kQbspFlooding, LightsOf::quake);
/// And Heretic II, Kingpin, Daikatana and SiN.
constexpr Conventions kQuake2 =
    quake_kin(ContentsFrom::first_face, FaceFlagsAre::quake2, false, kQbspFlooding, LightsOf::quake2);
constexpr Conventions kQuake3 =
    quake_kin(ContentsFrom::all_faces, FaceFlagsAre::quake3, false, kQ3mapFlooding, LightsOf::quake3);

struct DialectRow {
    decl::DialectId dialect;
    const Conventions* own_format;
    /// Null where the map itself must show which game it is for.
    const Conventions* quake_format;
};

constexpr std::array kDialects{
    DialectRow{decl::DialectId::native, &kNative, nullptr},    DialectRow{decl::DialectId::doom3, &kDoom3, nullptr},
    DialectRow{decl::DialectId::bfg, &kRbdoom, &kRbdoomValve}, DialectRow{decl::DialectId::darkmod, &kDarkMod, nullptr},
    DialectRow{decl::DialectId::xreal, &kPlain, &kQuake3},     DialectRow{decl::DialectId::quake3, &kPlain, &kQuake3},
};

/// The start of a map that TrenchBroom has saved, in lower case.
struct Heading {
    std::string_view line;
    const Conventions* conventions;
};

constexpr std::array kHeadings{
    Heading{"// format: quake3", &kQuake3},      Heading{"// game: quake 3\n", &kQuake3},
    Heading{"// format: quake2", &kQuake2},      Heading{"// game: quake 2\n", &kQuake2},
    Heading{"// game: half-life\n", &kHalfLife}, Heading{"// game: quake\n", &kQuake},
    Heading{"// game: hexen 2\n", &kQuake},
};

const Conventions* by_heading(const formats::Map& map) {
    constexpr std::size_t kHeadingBytes = 128;
    const std::string start = decl::to_lower(map.source.text().substr(0, kHeadingBytes));
    const auto* row = std::ranges::find_if(
        kHeadings, [&](const Heading& each) { return start.find(each.line) != std::string::npos; });
    return row != kHeadings.end() ? row->conventions : nullptr;
}

template <class Test>
bool any_brush(const formats::Map& map, const Test& test) {
    return std::ranges::any_of(
        map.entities, [&](const formats::MapEntity& entity) { return std::ranges::any_of(entity.brushes, test); });
}

bool is_in_a_folder(std::string_view material) {
    return std::ranges::count(material, '/') > 1;
}

/// The textures of Quake and Half-Life come from .wad files, which have no folders.
bool uses_wads(const formats::Map& map) {
    return (map.entities[0].find("wad") != nullptr || map.entities[0].find("_wad") != nullptr) &&
           std::ranges::none_of(map.materials, is_in_a_folder);
}

bool looks_like_half_life(const formats::Map& map) {
    constexpr std::array<std::string_view, 4> kWads{"halflife.wad", "zhlt.wad", "sdhlt.wad", "cstrike.wad"};
    const std::string wads = decl::to_lower(EntityKeys(map, 0).text("wad"));
    return std::ranges::any_of(kWads, [&](std::string_view wad) { return wads.find(wad) != std::string::npos; }) ||
           std::ranges::any_of(map.materials, [](const std::string& name) {
               return decl::equals_ignoring_case(name, "textures/aaatrigger");
           });
}

bool looks_like_quake3(const formats::Map& map, const decl::Library& library) {
    const auto has_shader = [&](const std::string& name) {
        return decl::equals_ignoring_case(name, "textures/common/caulk") || library.material(name).value.declared_seal;
    };
    return std::ranges::any_of(map.entities, [](const auto& entity) { return !entity.patches.empty(); }) ||
           any_brush(map, [](const auto& brush) { return brush.texel_axes.size() != brush.sides.size(); }) ||
           std::ranges::any_of(map.materials, has_shader);
}

bool looks_like_quake2(const formats::Map& map, const formats::GameFiles* files) {
    return any_brush(map, [](const formats::MapBrush& brush) { return !brush.flags.empty(); }) ||
           std::ranges::any_of(map.materials,
                               [&](const std::string& name) { return is_in_a_folder(name) && find_wal(name, files); });
}

struct WorldClass {
    std::string_view prefix;
    EntityRole role;
};

/// The first that fits applies.
constexpr std::array kWorldClasses{
    WorldClass{"func_detail_illusionary", EntityRole::illusionary},
    WorldClass{"func_illusionary_visblocker", EntityRole::illusionary},
    WorldClass{"func_detail_wall", EntityRole::wall},
    WorldClass{"func_detail_fence", EntityRole::fence},
    WorldClass{"func_detail", EntityRole::detail},
    WorldClass{"func_areaportal", EntityRole::areaportal},
};

struct ContentsClass {
    std::string_view prefix;
    bmap::Contents contents;
    bool is_only_quakes;
};

/// The games give these their contents whatever their textures are.
constexpr std::array kContentsClasses{
    ContentsClass{"trigger_", bmap::contents_of(decl::Content::trigger), false},
    ContentsClass{"func_illusionary", 0, true},
    ContentsClass{"func_ladder", bmap::contents_of(decl::Content::ladder), true},
    ContentsClass{"func_water", bmap::contents_of(decl::Content::water), true},
};

constexpr std::array<std::string_view, 8> kPlayerStarts{
    "info_player_start", "info_player_deathmatch", "info_player_coop",   "info_player_team",
    "team_ctf_redspawn", "team_ctf_bluespawn",     "team_ctf_redplayer", "team_ctf_blueplayer"};

}  // namespace

const Conventions& choose_conventions(const formats::Map& map, const decl::Library& library,
                                      const formats::GameFiles* files) {
    const DialectRow& row = *std::ranges::find(kDialects, library.dialect().id, &DialectRow::dialect);
    if (!map.quake_family) {
        return *row.own_format;
    }
    const Conventions* stated = by_heading(map);
    // The dialect of Quake 3 is also the one for the engines that run Quake's maps with shaders.
    const bool is_older_game = stated != nullptr || uses_wads(map);
    if (row.quake_format != nullptr && !(row.quake_format->has_quake_entities && is_older_game)) {
        return *row.quake_format;
    }
    if (stated != nullptr) {
        return *stated;
    }
    if (!uses_wads(map) && looks_like_quake3(map, library)) {
        return kQuake3;
    }
    if (looks_like_half_life(map)) {
        return kHalfLife;
    }
    return looks_like_quake2(map, files) ? kQuake2 : kQuake;
}

EntityRole role_of(const EntityKeys& keys, const Conventions& conventions) {
    EntityRole role = EntityRole::own;
    if (keys.is_a("func_group") && (conventions.groups_are_world || keys.has("_tb_type"))) {
        role = EntityRole::group;
    }
    if (!conventions.has_quake_entities) {
        return role;
    }
    const auto* row = std::ranges::find_if(kWorldClasses, [&](const WorldClass& each) {
        return decl::starts_with_ignoring_case(keys.text("classname"), each.prefix);
    });
    role = row != kWorldClasses.end() ? row->role : role;
    // To Half-Life's compilers a group and a detail entity differ only by this key.
    if ((role == EntityRole::group || role == EntityRole::detail) && keys.has("zhlt_detaillevel")) {
        return keys.flag("zhlt_detaillevel") ? EntityRole::detail : EntityRole::group;
    }
    return role;
}

ClassContents class_contents_of(const EntityKeys& keys, bool is_solid, bool has_quake_entities) {
    using enum decl::Content;
    for (const auto& [prefix, contents, is_only_quakes] : kContentsClasses) {
        if ((has_quake_entities || !is_only_quakes) &&
            decl::starts_with_ignoring_case(keys.text("classname"), prefix)) {
            return {0, contents};
        }
    }
    // q3map2 clips a model only if it is asked to.
    constexpr double kClipFlag = 2;
    const bool is_unclipped = has_quake_entities && keys.is_a("misc_model") && !keys.has("solid") &&
                              std::fmod(keys.number("spawnflags").value_or(0), 2 * kClipFlag) < kClipFlag;
    if (!is_solid || is_unclipped) {
        return {~bmap::contents_of(solid, player_clip, monster_clip, moveable_clip, ik_clip)};
    }
    return {};
}

bool is_player_start(const EntityKeys& keys) {
    return std::ranges::any_of(kPlayerStarts, [&](std::string_view prefix) {
        return decl::starts_with_ignoring_case(keys.text("classname"), prefix);
    });
}

}  // namespace bspc
