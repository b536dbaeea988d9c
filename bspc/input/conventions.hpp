#pragma once

// What the same words in a .map mean to each game's compiler. One row is chosen when a map is read, and only the code
// that makes the Input, its Sources and its Materials looks at it.

#include <cstdint>
#include <string_view>

#include "decl/library.hpp"
#include "input/entity_keys.hpp"

namespace formats {
class GameFiles;
}

namespace bspc {

/// Which faces decide what a brush is made of.
enum class ContentsFrom : std::uint8_t {
    /// It seals if all its materials are opaque.
    all_faces,
    /// The first face that is not empty decides, as in ericw-tools.
    first_face,
};

/// What the numbers at the end of a face are.
enum class FaceFlagsAre : std::uint8_t {
    ignored,
    /// Contents and surface flags, whose defaults are in the texture's .wal file.
    quake2,
    /// Only the detail bit counts.
    quake3,
};

/// What becomes of a face that a brush covers, where that brush does not seal or is only flush with the face.
enum class Overlaps : std::uint8_t {
    /// As in dmap.
    kept,
    /// Brushes of one kind are one body. Of two flush faces, the stronger kind wins, and then the later brush.
    as_qbsp,
    /// Of two flush faces, the larger wins, and then the earlier brush.
    as_q3map2,
};

/// How the origin of an entity with brushes or patches takes part in the flood.
enum class Pivots : std::uint8_t { flood, may_be_outside, ignored };

/// Whose rules a map's lights follow.
enum class LightsOf : std::uint8_t {
    /// They stay live, and only their bounces are baked.
    id_tech4,
    /// ericw-tools', which also serve for Half-Life.
    quake,
    /// The same, with the defaults that ericw-tools has for that game.
    quake2,
    /// q3map2's.
    quake3,
};

struct Flooding {
    /// In units: how far above its origin an entity floods from.
    double lift = 0;
    Pivots pivots = Pivots::flood;
    /// An origin of 0 0 0 may mean that the entity has none.
    bool zero_may_be_outside = false;
    bool reads_nofill = false;
};

struct Conventions {
    // Brushes
    ContentsFrom contents_from = ContentsFrom::all_faces;
    FaceFlagsAre face_flags = FaceFlagsAre::ignored;
    bool has_origin_brushes = false;
    /// A brush with an areaportal on every side is one portal, rather than a mistake.
    bool has_portal_volumes = false;
    /// Otherwise a `skip` face is an invisible wall.
    bool skip_is_empty = false;
    Overlaps overlaps = Overlaps::kept;

    // Textures
    /// The editor measures texels by the image of the material's name before the images of its stages.
    bool editor_shows_image_of_name = true;

    // Entities
    /// Quake's lights, and the classes and keys of its compilers, such as `func_detail`.
    bool has_quake_entities = false;
    /// The engine finds a brush entity's model by its name, and refuses two entities of one name.
    bool names_matter = true;
    /// Every `func_group` is part of the world, whatever the dialect and worldspawn say.
    bool groups_are_world = false;
    bool groups_lose_origin = false;
    bool rotation_beats_scale = false;
    bool reads_extra_entities = false;
    /// The engine renames TrenchBroom's copies of entities, and the textures of Quake, as it reads the map.
    bool mends_trenchbroom_names = false;
    Flooding flooding;

    // Lights
    /// The engine takes the world's shadows from the .proc. RBDOOM-3-BFG skips them, and draws shadow maps.
    bool uses_shadow_volumes = false;
    /// The key `parallelSky` makes a light parallel.
    bool has_parallel_sky = false;
    LightsOf lights = LightsOf::id_tech4;
};

/// By the dialect, and for the maps of Quake's kin by what the map holds. The result lasts for ever.
const Conventions& choose_conventions(const formats::Map& map, const decl::Library& library,
                                      const formats::GameFiles* files);

/// What an entity does with its brushes.
enum class EntityRole : std::uint8_t {
    /// Keeps them as its model. This is the world's role too.
    own,
    /// The rest give them to the world.
    group,
    detail,
    /// Detail that does not cut the faces behind it.
    wall,
    /// Detail that hides no face behind it.
    fence,
    /// Detail that nothing collides with.
    illusionary,
    /// The entity remains, for the game to open and close.
    areaportal,
};

constexpr bool is_detail(EntityRole role) {
    return role >= EntityRole::detail && role <= EntityRole::illusionary;
}

/// As far as the conventions decide it: the dialect or worldspawn may make a `func_group` a group too.
EntityRole role_of(const EntityKeys& keys, const Conventions& conventions);

/// How an entity's class and keys change the contents that its brushes or its model have by their materials.
struct ClassContents {
    bmap::Contents kept = ~bmap::Contents{0};
    bmap::Contents given = 0;

    [[nodiscard]] bmap::Contents apply(bmap::Contents own) const { return (own & kept) | given; }
    auto operator<=>(const ClassContents&) const = default;
};

/// `is_solid` is false where a key, such as `solid`, says that the entity blocks nothing.
ClassContents class_contents_of(const EntityKeys& keys, bool is_solid, bool has_quake_entities);

bool is_player_start(const EntityKeys& keys);

}  // namespace bspc
