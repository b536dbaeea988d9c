#include "input/aas_sizes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "decl/text.hpp"
#include "geometry/plane.hpp"
#include "input/aas_box.hpp"
#include "input/entity_classes.hpp"
#include "input/positions.hpp"

namespace bspc {
namespace {

using formats::AasSettings;

constexpr std::string_view kSizeKey = "use_aas";
/// In units. It keeps the grown brushes within the world.
constexpr double kLargestAiBox = 2048;
/// The engine keeps a link's time in 16 bits.
constexpr double kLongestLinkTime = 30'000;
constexpr std::size_t kLongestExtension = 32;
/// The steps of one AI that are followed.
constexpr std::size_t kLongestPatrol = 4096;

/// They flood too, where a size has `playerFlood`.
constexpr std::array<std::string_view, 3> kPlayerClasses{"info_player_start", "info_player_deathmatch",
                                                         "func_teleporter"};
/// An AI with one of these set appears later, and often with an animation that takes it off its origin.
constexpr std::array<std::string_view, 4> kEntranceKeys{"hide", "trigger_anim", "cinematic", "teleport"};
/// How the names of the AI classes of Doom 3 and The Dark Mod start.
constexpr std::array<std::string_view, 2> kAiClassPrefixes{"monster_", "atdm:ai_"};

/// The map's entities with their classes' keys, and the `target` keys between them.
class Cast {
public:
    Cast(const MapSource& source, const decl::Library& library)
        : map_(source.map()), classes_(library), is_dark_mod_(library.dialect().id == decl::DialectId::darkmod) {
        for (const int entity : source.models.entities) {
            if (const std::string_view name = EntityKeys(map_, entity).text("name"); !name.empty()) {
                named_.try_emplace(decl::to_lower(name), entity);
            }
        }
        for (const int entity : source.models.entities) {
            if (EntityKeys(map_, entity).is_a("atdm:teleport")) {
                std::ranges::copy(targets_of(entity), std::inserter(teleported_, teleported_.end()));
            }
        }
    }

    const decl::EntityDef* class_of(int entity) { return classes_.find(EntityKeys(map_, entity).text("classname")); }
    EntityKeys keys_of(int entity) { return {map_, entity, nullptr, class_of(entity)}; }

    /// Whether its class has that name, or inherits from one that has.
    bool is_a(int entity, std::string_view classname) {
        const decl::EntityDef* definition = class_of(entity);
        return EntityKeys(map_, entity).is_a(classname) ||
               (definition != nullptr && std::ranges::count(definition->parents, classname) > 0);
    }

    /// Doom 3's animations climb walls and leap gaps. The Dark Mod's are played on the spot.
    bool may_be_carried_by(int path) { return !is_dark_mod_ && is_a(path, "path_anim"); }

    [[nodiscard]] bool is_teleported(int entity) const { return teleported_.contains(entity); }

    [[nodiscard]] std::vector<int> targets_of(int entity) const {
        std::vector<int> targets;
        for (const formats::MapEntity::Property& property : map_.entities[entity].properties) {
            if (decl::starts_with_ignoring_case(property.key, "target")) {
                if (const auto found = named_.find(decl::to_lower(property.value)); found != named_.end()) {
                    targets.push_back(found->second);
                }
            }
        }
        return targets;
    }

private:
    const formats::Map& map_;
    EntityClasses classes_;
    bool is_dark_mod_;
    std::unordered_map<std::string, int> named_;
    std::set<int> teleported_;
};

/// It becomes the end of a file's name, which must be no other kind of file's.
bool is_aas_extension(std::string_view extension) {
    return decl::starts_with_ignoring_case(extension, "aas") && extension.size() <= kLongestExtension &&
           decl::to_lower(extension).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") == std::string::npos;
}

/// Returns what is wrong with the entityDef, or nothing.
std::string read_aas_settings(const decl::EntityDef& definition, AasSettings& settings) {
    std::string defect;
    const auto numbers = [&](std::string_view key, std::size_t count, double least, double most) {
        std::vector<double> values = formats::parse_numbers(definition.find(key).value_or(""));
        values.resize(count);
        if (!definition.find(key)) {
            defect = fmt::format("has no '{}'", key);
        } else if (std::ranges::min(values) < least || std::ranges::max(values) > most) {
            defect = fmt::format("has a '{}' that is not between {} and {}", key, least, most);
        }
        return values;
    };
    const auto number = [&](std::string_view key, double most) { return numbers(key, 1, 0, most)[0]; };
    const auto flag = [&](std::string_view key) { return numbers(key, 1, -kInfinity, kInfinity)[0] != 0; };
    std::ranges::copy(numbers("mins", 3, -kLargestAiBox, kLargestAiBox), settings.mins.begin());
    std::ranges::copy(numbers("maxs", 3, -kLargestAiBox, kLargestAiBox), settings.maxs.begin());
    std::ranges::copy(numbers("gravity", 3, -kCoordinateLimit, kCoordinateLimit), settings.gravity.begin());
    settings.uses_patches = flag("usePatches");
    settings.floods_from_players = flag("playerFlood");
    settings.allows_swimming = flag("allowSwimReachabilities");
    settings.allows_flying = flag("allowFlyReachabilities");
    settings.least_floor_cosine = numbers("minFloorCos", 1, 0.01, 0.9999)[0];
    settings.heights = {number("maxStepHeight", kCoordinateLimit), number("maxBarrierHeight", kCoordinateLimit),
                        number("maxWaterJumpHeight", kCoordinateLimit), number("maxFallHeight", kInfinity)};
    settings.heights.fall = std::min(settings.heights.fall, 2 * kCoordinateLimit);
    settings.times = {number("tt_barrierJump", kLongestLinkTime), number("tt_startCrouching", kLongestLinkTime),
                      number("tt_waterJump", kLongestLinkTime), number("tt_startWalkOffLedge", kLongestLinkTime)};
    if (!defect.empty()) {
        return defect;
    }
    if (!is_aas_extension(settings.extension)) {
        return "has a 'fileExtension' that is not 'aas' and then a few letters, digits, hyphens or underscores";
    }
    if ((to_vector(settings.maxs) - to_vector(settings.mins)).minCoeff() < 1) {
        return "has a box, from 'mins' to 'maxs', that is under a unit across";
    }
    const auto [x, y, z] = settings.gravity;
    return x != 0 || y != 0 || z > -1 ? "has a 'gravity' that does not point straight down" : "";
}

std::optional<Box> box_of_ai(const EntityKeys& keys) {
    if (const auto mins = keys.vector("mins")) {
        return Box(*mins, keys.vector("maxs").value_or(Vec3::Zero()));
    }
    const auto size = keys.vector("size");
    return size ? std::optional(Box(size->cwiseProduct(Vec3(-0.5, -0.5, 0)), size->cwiseProduct(Vec3(0.5, 0.5, 1))))
                : std::nullopt;
}

/// Follows what the AI targets. It walks to a `path_corner` or a combat node, and other paths may carry it elsewhere.
void add_patrol_legs(std::size_t ai, Cast& cast, AasSize& size) {
    constexpr int kAnywhere = 0;
    // Where the AI stands, and the entity whose targets come next.
    std::vector<std::pair<int, int>> steps = {
        {size.ais[ai].is_moved ? kAnywhere : size.ais[ai].entity, size.ais[ai].entity}};
    std::set<std::pair<int, int>> seen;
    for (std::size_t i = 0; i < std::min(steps.size(), kLongestPatrol); ++i) {
        const auto [stands_at, source] = steps[i];
        for (const int target : cast.targets_of(source)) {
            const std::string classname = decl::to_lower(cast.keys_of(target).text("classname"));
            const bool is_goal = cast.is_a(target, "path_corner") || classname.starts_with("ai_attackcone");
            if (is_goal) {
                size.legs.push_back({ai, stands_at == kAnywhere ? target : stands_at, target});
            }
            int next = is_goal || cast.is_a(target, "path_jump") ? target : stands_at;
            next = cast.may_be_carried_by(target) ? kAnywhere : next;
            if ((is_goal || classname.starts_with("path_")) && seen.emplace(next, target).second) {
                steps.emplace_back(next, target);
            }
        }
    }
}

void add_aas_user(int entity, const formats::Map& map, Cast& cast, AasSize& size, Faults& faults) {
    const EntityKeys keys = cast.keys_of(entity);
    const Vec3 origin = origin_of(map, entity);
    size.seeds.push_back({entity, origin + Vec3::UnitZ()});
    if (is_player_start(keys) || !decl::equals_ignoring_case(keys.text(kSizeKey), size.settings.extension)) {
        return;
    }
    const Box room = box_of_size(size.settings);
    if (const std::optional<Box> box = box_of_ai(keys); box && !room.contains(*box)) {
        faults.report(rules::kBadAasSize, entity, kSizeKey,
                      fmt::format("the box of {}, {} to {}, does not fit that of '{}', {} to {}, so the game will stop "
                                  "with an error; give it a larger '{}'",
                                  describe_entity(map, entity), describe(box->min()), describe(box->max()),
                                  size.settings.extension, describe(room.min()), describe(room.max()), kSizeKey));
    }
    // A script decides whether an AI flies, so any of flight's keys must do as the sign.
    const bool may_fly = size.settings.allows_flying && (keys.has("fly_offset") || keys.has("fly_speed"));
    const bool is_moved = keys.has("bind") || cast.is_teleported(entity) ||
                          std::ranges::any_of(kEntranceKeys, [&](std::string_view key) { return keys.flag(key); });
    size.ais.push_back({entity, origin, may_fly, is_moved});
    add_patrol_legs(size.ais.size() - 1, cast, size);
}

/// The game follows an entity's own key, and the engine's builder its class's, so both count.
std::vector<int> users_of_size(const decl::EntityDef& definition, const MapSource& source, Cast& cast) {
    const std::string_view extension = definition.find("fileExtension").value_or(definition.name);
    const std::vector<double> flood = formats::parse_numbers(definition.find("playerFlood").value_or(""));
    std::vector<int> users = source.models.entities;
    std::erase_if(users, [&](int entity) {
        const EntityKeys own(source.map(), entity);
        const decl::EntityDef* of_class = cast.class_of(entity);
        const bool is_player =
            !flood.empty() && flood[0] != 0 && std::ranges::count(kPlayerClasses, own.text("classname")) > 0;
        const bool is_user =
            is_player || decl::equals_ignoring_case(own.text(kSizeKey), extension) ||
            (of_class != nullptr && decl::equals_ignoring_case(of_class->find(kSizeKey).value_or(""), extension));
        return entity == 0 || !is_user;
    });
    return users;
}

/// Whether it is named like an AI, but its class or one that it inherits from is undeclared or broken.
bool is_ai_of_unknown_size(const EntityKeys& keys) {
    const auto starts_class = [&](std::string_view prefix) {
        return decl::starts_with_ignoring_case(keys.text("classname"), prefix);
    };
    return std::ranges::any_of(kAiClassPrefixes, starts_class) && !starts_class("atdm:ai_head") &&
           !keys.has(kSizeKey) && !keys.has("spawnclass");
}

/// Once for each size and each class, or once in all if the game has no sizes. Returns whether each AI's size is known.
bool report_unknown_sizes(const MapSource& source, Cast& cast, std::set<std::string> known, Faults& faults) {
    const bool lacks_game = known.empty();
    // Quake's monsters have such names too, and need no .aas.
    const bool may_be_quakes = lacks_game && source.input->conventions->has_quake_entities;
    std::set<std::string> classes;
    for (const int entity : source.models.entities) {
        const EntityKeys keys = cast.keys_of(entity);
        if (const std::string size = decl::to_lower(keys.text(kSizeKey)); !size.empty() && known.insert(size).second) {
            faults.report(rules::kUnknownAasSize, entity, kSizeKey,
                          fmt::format("{} uses '{}', which the entityDef 'aas_types' does not list, so it will have no "
                                      "navigation; declare that size, or use another",
                                      describe_entity(source.map(), entity), size));
        } else if (!may_be_quakes && is_ai_of_unknown_size(keys) &&
                   classes.insert(lacks_game ? "" : decl::to_lower(keys.text("classname"))).second) {
            faults.report(rules::kUnknownAasSize, entity, "classname",
                          fmt::format("no .aas is written for {}{}", describe_entity(source.map(), entity),
                                      lacks_game ? " or any other AI, since neither its class nor 'aas_types' is "
                                                   "declared; name the base game with --game"
                                                 : ", since its class, or one that it inherits from, is undeclared or "
                                                   "broken; mend the name or the entityDef"));
        }
    }
    return classes.empty();
}

}  // namespace

std::vector<AasSize> read_aas_sizes(const MapSource& source, const decl::Library& library, Faults& faults) {
    Cast cast(source, library);
    std::vector<AasSize> sizes;
    std::set<std::string> extensions;
    const decl::EntityDef types = library.entity_def("aas_types").value;
    for (const auto& [key, name] : types.pairs) {
        if (!decl::starts_with_ignoring_case(key, "type")) {
            continue;
        }
        const auto [status, definition, causes] = library.entity_def(name);
        AasSize size{{.extension = std::string(definition.find("fileExtension").value_or(name))}};
        if (status != decl::Status::declared || !extensions.insert(decl::to_lower(size.settings.extension)).second) {
            continue;
        }
        const std::vector<int> users = users_of_size(definition, source, cast);
        if (const std::string defect = read_aas_settings(definition, size.settings);
            !users.empty() && !defect.empty()) {
            const auto where = library.find(decl::DeclType::entity_def, name);
            faults.report(
                rules::kBadAasSize, users[0], kSizeKey,
                fmt::format("{} needs navigation of the size '{}', whose entityDef ({}:{}) {}; mend it",
                            describe_entity(source.map(), users[0]), name, where->source->name(), where->line, defect));
            continue;
        }
        for (const int entity : users) {
            add_aas_user(entity, source.map(), cast, size, faults);
        }
        if (is_aas_extension(size.settings.extension)) {
            sizes.push_back(std::move(size));
        }
    }
    if (!report_unknown_sizes(source, cast, std::move(extensions), faults)) {
        // Any of the other sizes may be that AI's, so their files must stay.
        std::erase_if(sizes, [](const AasSize& size) { return size.seeds.empty(); });
    }
    return sizes;
}

std::vector<std::vector<Vec3>> find_elevator_stops(const MapSource& source, const decl::Library& library) {
    Cast cast(source, library);
    std::vector<std::vector<Vec3>> elevators;
    for (const int entity : source.models.entities) {
        std::vector<Vec3> stops;
        for (const int target : cast.targets_of(entity)) {
            if (cast.is_a(target, "atdm:mover_multistate_position")) {
                stops.push_back(origin_of(source.map(), target));
            }
        }
        if (stops.size() > 1) {
            elevators.push_back(std::move(stops));
        }
    }
    return elevators;
}

}  // namespace bspc
