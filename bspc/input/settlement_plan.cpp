#include "input/settlement_plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "decl/references.hpp"
#include "decl/rules.hpp"
#include "decl/text.hpp"
#include "geometry/plane.hpp"
#include "input/draws.hpp"
#include "input/key_reader.hpp"

namespace bspc {
namespace {

/// In all of a map's terrains together.
constexpr int kMostTownsInMap = decl::Sites::kMostTowns;
constexpr int kMostHousesInMap = 100'000;
constexpr int kMostWaypoints = 1024;
/// Along a side of a terrain.
constexpr double kMostRoadCells = 2048;

constexpr double kLargestSeed = 9'999'999;

class PlanReader {
public:
    PlanReader(const formats::Map& map, const ModelSources& sources, const Landscape& landscape,
               const decl::Library& library, const formats::GameFiles* files, Scene& scene, Faults& faults)
        : map_(map),
          terrains_(landscape.terrains),
          library_(library),
          faults_(faults),
          reader_(rules::kBadSettlement, sources, library, files, scene, faults),
          plans_(terrains_.size()) {}

    void read_terrains() {
        for (std::size_t i = 0; i < terrains_.size(); ++i) {
            read_road(terrains_[i], plans_[i]);
            for (const auto& [key, value, span] : map_.entities[terrains_[i].entity].properties) {
                reader_.move_to(terrains_[i].entity, key);
                std::istringstream names(decl::referent_of_key(key) == decl::Referent::sites ? value : "");
                for (std::string name; names >> name;) {
                    read_site_rule(name, plans_[i]);
                }
            }
        }
    }

    void read_entity(int entity) {
        const EntityKeys keys(map_, entity, &faults_);
        if (keys.is_a("misc_town")) {
            read_town(entity, keys);
        } else if (keys.is_a("misc_waypoint")) {
            read_waypoint(entity, keys);
        } else if (keys.is_a("misc_bridge")) {
            read_bridge(entity);
        }
    }

    std::optional<std::vector<SettlementPlan>> finish() {
        return reader_.has_failed() ? std::nullopt : std::optional(std::move(plans_));
    }

private:
    void read_road(const PlacedTerrain& terrain, SettlementPlan& plan) {
        reader_.move_to(terrain.entity, "road");
        const std::string_view name = EntityKeys(map_, terrain.entity).text("road");
        if (name.empty() || !reader_.take(library_.road(name), decl::DeclType::road, plan.road)) {
            return;
        }
        plan.painted_cost = reader_.pattern(plan.road.pattern, plan.road.pattern.seed);
        if (const double least = std::ceil(std::ranges::max(terrain.declaration.extent) / kMostRoadCells);
            plan.road.cell && *plan.road.cell < least) {
            reader_.fail(
                fmt::format("the road '{}' has more than {} cells along this terrain; make its 'cell' {} or more",
                            plan.road.name, kMostRoadCells, least));
        }
    }

    /// The towns of one kind share their variants.
    std::optional<TownKind> kind_of(std::string_view name) {
        TownKind kind;
        if (!reader_.take(library_.town(name), decl::DeclType::town, kind.declaration)) {
            return std::nullopt;
        }
        const auto [entry, is_new] = variants_.try_emplace(kind.declaration.name);
        for (std::size_t i = 0; is_new && i < kind.declaration.buildings.size(); ++i) {
            entry->second.push_back(reader_.variant_of(kind.declaration.buildings[i].name));
        }
        kind.variants = entry->second;
        return kind;
    }

    void count_towns(int towns, int houses_in_each) {
        if (reader_.has_failed()) {
            return;
        }
        towns_ += towns;
        houses_ += towns * houses_in_each;
        if (towns_ > kMostTownsInMap || houses_ > kMostHousesInMap) {
            reader_.fail(fmt::format("the map now asks for {} towns with up to {} houses, but the limits are {} and {}",
                                     towns_, houses_, kMostTownsInMap, kMostHousesInMap));
        }
    }

    void read_site_rule(const std::string& name, SettlementPlan& plan) {
        SiteRule rule{reader_.key()};
        if (!reader_.take(library_.sites(name), decl::DeclType::sites, rule.declaration)) {
            return;
        }
        const decl::Sites& sites = rule.declaration;
        if (std::ranges::any_of(plan.site_rules,
                                [&](const auto& other) { return other.declaration.name == sites.name; })) {
            faults_.report(rules::kInvalidKey, reader_.entity(), reader_.key(),
                           fmt::format("the rule '{}' is named twice, so the second is ignored", sites.name));
            return;
        }
        for (const decl::Pattern& resource : sites.resources) {
            rule.resources.push_back(reader_.pattern(resource, mixed(sites.seed, rule.resources.size())));
        }
        int most_houses = 0;
        for (const decl::Weighted& town : sites.towns) {
            rule.kinds.push_back(kind_of(town.name).value_or(TownKind{}));
            most_houses = std::max(most_houses, rule.kinds.back().declaration.houses[1]);
        }
        count_towns(sites.count, most_houses);
        plan.site_rules.push_back(std::move(rule));
    }

    [[nodiscard]] Vec3 origin_of(int entity) const {
        return EntityKeys(map_, entity).vector("origin").value_or(Vec3::Zero());
    }

    /// That of the terrain under the entity. Of several, it is the one whose range of heights is nearest.
    SettlementPlan* plan_under(int entity) {
        const Vec3 origin = origin_of(entity);
        SettlementPlan* best = nullptr;
        double least = kInfinity;
        for (std::size_t i = 0; i < terrains_.size(); ++i) {
            const decl::Terrain& terrain = terrains_[i].declaration;
            const Vec3 offset = origin - terrains_[i].origin;
            const double away = std::max({0.0, terrain.height.from - offset.z(), offset.z() - terrain.height.to});
            if (std::abs(offset.x()) <= terrain.extent[0] / 2 && std::abs(offset.y()) <= terrain.extent[1] / 2 &&
                away < least) {
                best = &plans_[i];
                least = away;
            }
        }
        if (best == nullptr) {
            faults_.report(decl::rules::kSuspiciousValue, entity, "origin",
                           fmt::format("this {} is on no terrain, so it does nothing; move it onto one",
                                       EntityKeys(map_, entity).text("classname")));
        }
        return best;
    }

    /// One that has no name is called after its place, which no other entity can change.
    [[nodiscard]] std::string name_of(int entity, std::string_view stem) const {
        const EntityKeys keys(map_, entity);
        const std::string_view name = keys.text(keys.text("name").empty() ? "targetname" : "name");
        const Vec3 place = origin_of(entity).array().round() + 0.0;
        return name.empty() ? fmt::format("{}_{}_{}", stem, place.x(), place.y()) : std::string(name);
    }

    std::optional<int> whole_number(int entity, const EntityKeys& keys, std::string_view key, double least,
                                    double most) {
        const std::optional<double> number = keys.text(key).empty() ? std::nullopt : keys.number(key);
        if (number && (*number < least || *number > most || *number != std::floor(*number))) {
            faults_.report(
                rules::kInvalidKey, entity, key,
                fmt::format("'{}' must be a whole number from {} to {}, so this is ignored", key, least, most));
            return std::nullopt;
        }
        return number ? std::optional(static_cast<int>(*number)) : std::nullopt;
    }

    void read_town(int entity, const EntityKeys& keys) {
        SettlementPlan* plan = plan_under(entity);
        reader_.move_to(entity, "town");
        if (plan == nullptr) {
            return;
        }
        if (keys.text("town").empty()) {
            reader_.fail("this entity names no kind of town; give it a 'town' key");
        } else if (std::optional<TownKind> kind = kind_of(keys.text("town"))) {
            decl::Town& town = kind->declaration;
            if (const auto houses = whole_number(entity, keys, "houses", 1, decl::Town::kMostHouses)) {
                town.houses = {*houses, *houses};
            }
            count_towns(1, town.houses[1]);
            std::string name = name_of(entity, town.name);
            const std::uint64_t seed = mixed_with_text(
                mixed(0, whole_number(entity, keys, "seed", 0, kLargestSeed).value_or(0)), decl::to_lower(name));
            plan->towns.push_back(
                {entity, "origin", std::move(name), std::move(*kind), origin_of(entity).head<2>(), seed});
        }
    }

    void read_waypoint(int entity, const EntityKeys& keys) {
        if (SettlementPlan* plan = plan_under(entity)) {
            plan->waypoints.push_back({entity, name_of(entity, keys.text("classname")), origin_of(entity).head<2>()});
            if (++waypoints_ == kMostWaypoints + 1) {
                reader_.move_to(entity, "classname");
                reader_.fail(fmt::format("the map has more than {} waypoints, which is the limit", kMostWaypoints));
            }
        }
    }

    void read_bridge(int entity) {
        if (SettlementPlan* plan = plan_under(entity)) {
            if (const std::optional<Foundation> deck = read_rectangle(map_, entity, "bridge", faults_)) {
                plan->bridges.push_back({entity, *deck});
            }
        }
    }

    const formats::Map& map_;
    const std::vector<PlacedTerrain>& terrains_;
    const decl::Library& library_;
    Faults& faults_;
    KeyReader reader_;
    std::vector<SettlementPlan> plans_;
    std::map<std::string, std::vector<std::uint32_t>> variants_;
    int towns_ = 0;
    int houses_ = 0;
    int waypoints_ = 0;
};

}  // namespace

bool asks_for_roads(const formats::Map& map, std::span<const int> entities) {
    const auto names_sites = [](const formats::MapEntity::Property& property) {
        return decl::referent_of_key(property.key) == decl::Referent::sites;
    };
    return std::ranges::any_of(entities, [&](int entity) {
        const EntityKeys keys(map, entity);
        return keys.is_a("misc_town") || keys.is_a("misc_waypoint") ||
               (keys.is_a("misc_terrain") && std::ranges::any_of(map.entities[entity].properties, names_sites));
    });
}

std::optional<std::vector<SettlementPlan>> read_settlement_plans(const formats::Map& map, const ModelSources& sources,
                                                                 const Landscape& landscape,
                                                                 const decl::Library& library,
                                                                 const formats::GameFiles* files, Scene& scene,
                                                                 Faults& faults) {
    PlanReader reader(map, sources, landscape, library, files, scene, faults);
    reader.read_terrains();
    for (const int entity : sources.entities) {
        reader.read_entity(entity);
    }
    return reader.finish();
}

}  // namespace bspc
