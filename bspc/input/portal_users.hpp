#pragma once

#include <vector>

#include "input/model_sources.hpp"

namespace bspc {

/// An entity that acts on the first areaportal whose box meets its own, as the game finds it.
struct PortalUser {
    enum class Kind : std::uint8_t {
        door,
        /// It keeps a location from spreading through the portal.
        separator,
        /// The Dark Mod's `info_portalsettings`, which only sets the loss of sound.
        settings,
    };

    Kind kind = Kind::door;
    int entity = 0;
};

/// The box with which it looks for its portal.
Box reach_of(const PortalUser& user, const formats::Map& map);

/// It names the region that it stands in, which ends at the portals that have separators.
struct Location {
    int entity = 0;
    Vec3 origin;
};

/// Each list is in the map's order.
struct PortalUsers {
    std::vector<PortalUser> list;
    std::vector<Location> locations;
};

/// A class is known by its stock name, or by its entityDef's `spawnclass`.
PortalUsers find_portal_users(const formats::Map& map, const ModelSources& sources, const decl::Library& library);

}  // namespace bspc
