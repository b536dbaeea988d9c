#include "input/portal_users.hpp"

#include <map>

#include "decl/text.hpp"
#include "input/entity_keys.hpp"
#include "input/positions.hpp"

namespace bspc {
namespace {

/// In units, from a separator's origin along each axis.
constexpr double kSeparatorReach = 16;

/// The same for a door whose model is in a file. Its origin is its hinge, which is at the edge of its portal.
constexpr double kHingeReach = 8;

struct PortalClass {
    std::string_view spawnclass;
    /// In lower case.
    std::string_view name;
    /// Nothing for a location.
    std::optional<PortalUser::Kind> kind;
};

constexpr std::array kPortalClasses{
    PortalClass{"idLocationEntity", "info_location", std::nullopt},
    PortalClass{"idLocationSeparatorEntity", "info_locationseparator", PortalUser::Kind::separator},
    PortalClass{"idPortalSettingsEntity", "info_portalsettings", PortalUser::Kind::settings},
    PortalClass{"idDoor", "func_door", PortalUser::Kind::door},
    PortalClass{"CFrobDoor", "atdm:mover_door", PortalUser::Kind::door},
    PortalClass{"CFrobDoor", "atdm:mover_door_sliding", PortalUser::Kind::door},
};

const PortalClass* portal_class_of(const std::string& name, const decl::Library& library) {
    const auto* row = std::ranges::find(kPortalClasses, name, &PortalClass::name);
    if (row == kPortalClasses.end() && library.find(decl::DeclType::entity_def, name)) {
        const decl::EntityDef definition = library.entity_def(name).value;
        row = std::ranges::find(kPortalClasses, definition.find("spawnclass").value_or(""), &PortalClass::spawnclass);
    }
    return row != kPortalClasses.end() ? row : nullptr;
}

Box reach_of_door(const formats::Map& map, int entity) {
    Box own;
    for (const formats::MapBrush& brush : map.entities[entity].brushes) {
        own.extend(bounds_of(brush).value_or(Box()));
    }
    for (const formats::MapPatch& patch : map.entities[entity].patches) {
        own.extend(bounds_of_all(patch.points, [](const auto& point) { return to_vector(point.position); }));
    }
    for (const formats::MapMesh& mesh : map.entities[entity].meshes) {
        own.extend(bounds_of_all(mesh.vertices, [](const auto& vertex) { return to_vector(vertex.position); }));
    }
    const Vec3 origin = origin_of(map, entity);
    if (own.isEmpty()) {
        return padded(Box(origin), kHingeReach);
    }
    const Axes axes = axes_of(EntityKeys(map, entity), "rotation");
    Box turned;
    for (int corner = 0; corner < 8; ++corner) {
        const Vec3 at = own.corner(static_cast<Box::CornerType>(corner));
        turned.extend(origin + at.x() * from_floats(axes[0]) + at.y() * from_floats(axes[1]) +
                      at.z() * from_floats(axes[2]));
    }
    // The game grows the bounds of all that it collides with by a unit.
    return padded(turned, 1);
}

}  // namespace

PortalUsers find_portal_users(const formats::Map& map, const ModelSources& sources, const decl::Library& library) {
    PortalUsers users;
    std::map<std::string_view, const PortalClass*> classes;
    for (const int entity : sources.entities) {
        const auto [known, is_new] = classes.try_emplace(EntityKeys(map, entity).text("classname"));
        if (is_new) {
            known->second = portal_class_of(decl::to_lower(known->first), library);
        }
        if (known->second == nullptr) {
            continue;
        }
        const std::optional<PortalUser::Kind> kind = known->second->kind;
        if (kind) {
            users.list.push_back({*kind, entity});
        } else if (!sources.has_quake_entities || library.find(decl::DeclType::entity_def, known->first)) {
            // In a game of Quake's kin, such a class names the places that are nearest to it.
            users.locations.push_back({entity, origin_of(map, entity)});
        }
    }
    return users;
}

Box reach_of(const PortalUser& user, const formats::Map& map) {
    return user.kind == PortalUser::Kind::door ? reach_of_door(map, user.entity)
                                               : padded(Box(origin_of(map, user.entity)), kSeparatorReach);
}

}  // namespace bspc
