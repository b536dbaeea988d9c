#pragma once

#include <cstdint>
#include <vector>

#include "geometry/vector.hpp"
#include "input/portal_users.hpp"
#include "space/areas.hpp"
#include "space/explain/holes.hpp"
#include "space/flood.hpp"
#include "space/seal.hpp"

namespace bspc {

/// A line that explains a diagnostic, for a pointfile and the overview.
struct Trail {
    /// In the order of kPointfileKinds.
    enum class Kind : std::uint8_t {
        leak,
        portal_gap,
        portal_route,
        portal_overlap,
        portal_buried,
        location,
        no_floor,
        unreachable
    };

    Kind kind = Kind::leak;
    std::vector<Vec3> points;
    /// The place of the fault.
    Vec3 position;
    /// The diagnostic's index.
    std::size_t diagnostic = 0;
};

/// The parts of the map that are searched for a leak's cause.
struct LeakScene {
    const formats::Map& map;
    const ModelSources& sources;
    const Brushes& brushes;
    const Materials& materials;
};

/// Reports each leak, then whatever lies in its hole that a builder may have expected to seal, or else the brushes
/// round it.
std::vector<Trail> report_leaks(const Leaks& leaks, const LeakScene& scene, decl::Severity severity, Faults& faults);

/// Reports that no entity is in open space. `seeds` are those in solid, and may be empty.
void report_no_entity(std::span<const Seed> seeds, decl::Severity severity, Faults& faults);

/// Says why each unused portal separates nothing and which entities lose it, and which of the used ones overlap. The
/// seal has been flooded.
std::vector<Trail> report_portals(const AreaPortals& portals, const Seal& seal, std::span<const PortalUser> users,
                                  const formats::Map& map, Faults& faults);

/// Reports separators that lack a portal of their own, and locations that are in no area or in another's region.
std::vector<Trail> report_locations(const PortalUsers& users, const AreaPortals& portals, const AreaTree& tree,
                                    const Seal& seal, const formats::Map& map, Faults& faults);

// Things that compile, but that the builder is unlikely to have meant.

/// Brushes that repeat another's shape and materials. `origin` is where their model stands in the world.
void report_duplicate_brushes(const Brushes& brushes, const Vec3& origin, Faults& faults);

/// Entities in solid, of the kinds that cannot do their job there.
void report_buried_entities(const Flood& flood, const formats::Map& map, const Brushes& brushes, Faults& faults);

/// The sealed spaces with no entity that look like rooms: a player would fit, and the floor and walls are drawn.
void report_empty_rooms(const Flood& flood, const Brushes& brushes, const Materials& materials, Faults& faults);

}  // namespace bspc
