#include "towns/settlement.hpp"

#include "base/parallel.hpp"
#include "towns/banks.hpp"
#include "towns/obstacles.hpp"
#include "towns/records.hpp"
#include "towns/reports.hpp"
#include "towns/roads.hpp"
#include "towns/sites.hpp"
#include "towns/survey.hpp"

namespace bspc {
namespace towns {
namespace {

/// `land` refers to the heights of `ground`, which change only when all else is done.
bool settle_terrain(const Land& land, const Scene& scene, ShapedGround& ground, Settlement& settlement,
                    Faults& faults) {
    CostMap map = survey(land);
    const std::vector<TownSite> sites = find_sites(land, map, faults);

    // Towns come before roads, and each grows alone, so that changing one moves no other.
    const std::vector<GrownTown> towns =
        map_parallel(sites, [&](const TownSite& site) { return grow_town(site, scene, land, map); });
    report_missing_plots(sites, towns, land, faults);

    std::optional<Country> country = gather_towns(sites, towns, land, std::move(map), faults);
    if (country) {
        country = join_by_roads(*country, land, faults);
    }
    if (!country) {
        return false;
    }
    report_crossings(*country, land, faults);
    report_steep_places(*country, land, faults);

    cut_into(ground.field, country->elevations, rise_of(land.plan.road.bank));
    add_records(*country, sites, towns, land, settlement);
    ground.works = works_of(*country, towns, land);
    return true;
}

}  // namespace
}  // namespace towns

std::optional<Settlement> settle(const MapSource& source, const Surroundings& surroundings,
                                 std::span<ShapedGround> grounds, Context& context) {
    const std::vector<towns::Obstacle> obstacles =
        towns::find_obstacles(source, surroundings.brushes, surroundings.entities);
    Settlement settlement;
    bool has_failed = false;
    for (std::size_t i = 0; i < grounds.size(); ++i) {
        const SettlementPlan& plan = source.settlement_plans[i];
        if (!plan.is_empty()) {
            const towns::Land land{source.landscape.terrains[i], grounds[i].field, plan, surroundings.tree,
                                   towns::obstacles_on(grounds[i].field, plan, obstacles)};
            has_failed =
                !towns::settle_terrain(land, source.scene, grounds[i], settlement, context.faults) || has_failed;
        }
    }
    context.log.count("towns", settlement.records.towns.size());
    context.log.count("roads", settlement.records.roads.size());
    context.log.count("plots", settlement.records.plots.size());
    context.log.count("crossings", settlement.records.crossings.size());
    return has_failed ? std::nullopt : std::optional(std::move(settlement));
}

}  // namespace bspc
