#include <fmt/format.h>

#include <algorithm>

#include "input/aas_box.hpp"
#include "navigation/aas/aas.hpp"
#include "navigation/aas/floors.hpp"
#include "navigation/aas/patrols.hpp"

namespace bspc {
namespace {

/// The nearest brush that looks like a wall at the leak, but that an AI passes through.
const Brush* find_false_wall(const Leak& leak, const Box& box, const Brushes& world) {
    const Box reach = padded({leak.position + box.min(), leak.position + box.max()}, 1);
    const Brush* best = nullptr;
    double least = kInfinity;
    for (const Brush& brush : world.list) {
        const Box bounds = bounds_of(brush.cell);
        const double distance = bounds.exteriorDistance(reach.center());
        if (brush.contents.opaque && !aas::stops_ai(brush.contents.flags) &&
            (bounds.intersects(reach) || leak.hole.empty()) && distance < least) {
            best = &brush;
            least = distance;
        }
    }
    return best;
}

void report_aas_leak(const Leak& leak, const AasSize& size, const MapSource& source, const Brushes& world, Plan& plan,
                     Context& context) {
    decl::Rule rule = rules::kNavigationLeak;
    rule.severity = context.options.allow_leaks ? decl::Severity::warning : rule.severity;
    const std::string entity = fmt::format("{} at {}", describe_entity(source.map(), leak.seed.entity),
                                           describe(leak.seed.position - Vec3::UnitZ()));
    const std::string cause =
        leak.hole.empty()
            ? fmt::format("{} has no walls round it that stop an AI; move it inside, or add monsterclip", entity)
            : fmt::format("{} can reach the outside at {}; close the hole with a solid brush or with monsterclip",
                          entity, describe(leak.position));
    plan.trails.push_back({Trail::Kind::leak, leak.path, leak.position, context.faults.count()});
    context.faults.report(rule, leak.seed.entity, "origin",
                          fmt::format("the navigation of the size '{}' leaks: {}", size.settings.extension, cause),
                          leak.position);
    if (const Brush* wall = find_false_wall(leak, box_of_size(size.settings), world)) {
        context.faults.report(
            rules::kLeakCause, wall->source,
            "this brush seals the map, but none of its materials is solid, so an AI passes through it");
    }
}

/// Returns whether the engine can load the file.
bool check_aas_limits(const BuiltAas& built, Context& context) {
    struct Limit {
        std::string_view what;
        std::size_t count;
        std::size_t most;
    };
    const formats::Aas& file = built.file;
    const decl::Dialect& dialect = context.library.dialect();
    // The Dark Mod has widened the numbers of areas and planes.
    const bool is_wide = dialect.id == decl::DialectId::darkmod;
    std::size_t most_links = 0;
    std::vector<std::size_t> arrivals(file.areas.size());
    for (const formats::Aas::Area& area : file.areas) {
        for (const formats::Aas::Link& link : area.links) {
            most_links = std::max({most_links, area.links.size(), ++arrivals[link.to]});
        }
    }
    const std::array limits{
        Limit{"areas", file.areas.size() - 1, is_wide ? INT32_MAX : std::size_t{INT16_MAX}},
        Limit{"planes", file.planes.size(), is_wide ? INT32_MAX : std::size_t{UINT16_MAX} + 1},
        Limit{"levels in its tree", static_cast<std::size_t>(aas::depth_of_tree(file)), kDeepestAasTree},
        Limit{"links at one area", most_links, kMostAasLinks},
    };
    bool is_within = true;
    for (const auto& [what, count, most] : limits) {
        if (count > most) {
            is_within = false;
            context.faults.report(
                rules::kAasLimit, built.size.seeds[0].entity, "classname",
                fmt::format("the navigation of the size '{}' has {} {}, and the engine takes at most {}; cover "
                            "intricate brushwork with monsterclip, or make it into func_static entities",
                            built.size.settings.extension, count, what, most));
        }
    }
    return is_within;
}

void report_no_one_fits(const AasSize& size, const formats::Map& map, Plan& plan, Faults& faults) {
    for (const Seed& seed : size.seeds) {
        const Vec3 origin = seed.position - Vec3::UnitZ();
        const Vec3 box = box_of_size(size.settings).sizes();
        plan.trails.push_back(
            {Trail::Kind::no_floor, {origin, origin + box.z() * Vec3::UnitZ()}, origin, faults.count()});
        faults.report(rules::kAiWithoutFloor, seed.entity, "origin",
                      fmt::format("{} at {} has no room for a box {} wide and {} high, nor has any other of its size, "
                                  "so no .{} is written; move it clear of the brushes",
                                  describe_entity(map, seed.entity), describe(origin), box.x(), box.z(),
                                  size.settings.extension));
    }
}

}  // namespace

bool check_aas(std::span<const BuiltAas> built, const MapSource& source, const Brushes& world, Plan& plan,
               Context& context) {
    bool is_playable = true;
    std::optional<std::vector<std::vector<Vec3>>> elevators;
    // One hole is most often a leak for every size.
    bool has_leaked = plan.leaks;
    for (const BuiltAas& each : built) {
        for (const Leak& leak : std::span(each.leaks).first(has_leaked ? 0 : each.leaks.size())) {
            report_aas_leak(leak, each.size, source, world, plan, context);
        }
        has_leaked = has_leaked || !each.leaks.empty();
        if (!each.file.areas.empty()) {
            context.log.count(each.size.settings.extension + "_areas", each.file.areas.size() - 1);
            is_playable = check_aas_limits(each, context) && is_playable;
            elevators = elevators ? elevators : find_elevator_stops(source, context.library);
            aas::check_patrols(each, source.map(), *elevators, plan, context);
        } else if (each.leaks.empty()) {
            report_no_one_fits(each.size, source.map(), plan, context.faults);
        }
    }
    return is_playable && (!has_leaked || context.options.allow_leaks);
}

}  // namespace bspc
