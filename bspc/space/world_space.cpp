#include "space/world_space.hpp"

#include <algorithm>
#include <iterator>
#include <ranges>

#include "base/parallel.hpp"
#include "geometry/encoding.hpp"

namespace bspc {
namespace {

Hash hash_of_structure(const Brushes& brushes, std::span<const PortalFace> portals) {
    std::vector<std::tuple<const Cell&>> cells;
    for (const Brush& brush : brushes.list) {
        if (brush.contents.opaque) {
            cells.emplace_back(brush.cell);
        }
    }
    std::vector<std::tuple<PlaneId, const Polygon&>> faces;
    for (const PortalFace& portal : portals) {
        faces.emplace_back(portal.plane, portal.polygon);
    }
    return encoding::key_of("brushes", brushes.planes, brushes.bounds, cells, faces);
}

/// Where the outside of a leaking map ends: far enough from the brushes and entities to look at them.
Box room_to_view(Box box, std::span<const Seed> seeds) {
    constexpr double kRoom = 512;
    for (const Seed& seed : seeds) {
        box.extend(Vec3(seed.position.array().round().max(-kCoordinateLimit).min(kCoordinateLimit)));
    }
    return padded(box, kRoom);
}

}  // namespace

WorldBrushes build_world_brushes(const MapSource& source, Context& context) {
    const ModelSource& model = source.models.world;
    Brushes brushes =
        build_brushes(model, source.materials, context.library.dialect().coordinate_limit, context.faults);
    report_duplicate_brushes(brushes, model.origin, context.faults);
    std::vector<PortalFace> portal_faces = find_portal_faces(brushes, source.materials, context.faults);
    context.log.count("brushes", brushes.list.size());
    context.log.count("planes", brushes.planes.size() / 2);
    return {std::move(brushes), std::move(portal_faces)};
}

Trees build_trees(const WorldBrushes& world, Context& context) {
    Cache* cache = context.options.cache;
    Trees trees{.key = cache != nullptr ? hash_of_structure(world.brushes, world.portal_faces) : Hash{}};
    const auto seal = [&] { return build_seal(world.brushes, world.portal_faces); };
    const auto exact = [&] { return build_exact_tree(world.brushes, world.portal_faces); };
    in_parallel([&] { trees.seal = encoding::cached_result(cache, "seal", seal, trees.key); },
                [&] { trees.exact = encoding::cached_result(cache, "exact tree", exact, trees.key); });
    context.log.count("leaves", trees.exact.tree.nodes.size() / 2 + 1);
    context.log.count("seal_leaves", trees.seal.tree.nodes.size() / 2 + 1);
    context.log.count("leaf_portals", trees.seal.portals.size());
    return trees;
}

FloodedSeal flood_world(Seal seal, const WorldBrushes& world, const MapSource& source, Context& context) {
    Faults& faults = context.faults;
    const bool allows_leaks = context.options.allow_leaks;
    context.log.count("seeds", source.seeds.size());
    Plan plan{.bounds = seal.box()};
    std::ranges::transform(world.portal_faces, std::back_inserter(plan.portals), &PortalFace::polygon);
    Flood flood = flood_areas(seal, source.seeds);
    const bool is_sealed = flood.area_count > 0;
    const decl::Severity severity = allows_leaks ? decl::Severity::warning : decl::Severity::error;
    if (!flood.leaking.empty()) {
        Leaks leaks = find_leaks(seal, flood);
        plan.trails =
            report_leaks(leaks, {source.map(), source.models, world.brushes, source.materials}, severity, faults);
        plan.areas = std::move(leaks.enclosed);
        plan.leaks = true;
    } else if (!is_sealed) {
        report_no_entity(flood.buried, severity, faults);
    }
    if (!is_sealed && allows_leaks) {
        flood = flood_areas(seal, source.seeds, Outside::is_an_area);
    }
    if (is_sealed || allows_leaks || plan.leaks) {
        report_buried_entities(flood, source.map(), world.brushes, faults);
        report_empty_rooms(flood, world.brushes, source.materials, faults);
    }
    return {std::move(seal), is_sealed, std::move(plan)};
}

Areas build_areas(const FloodedSeal& flooded, ExactTree exact, const Hash& key_of_trees, const WorldBrushes& world,
                  const MapSource& source, Context& context) {
    const auto contents = flooded.seal.tree.nodes | std::views::transform(&Tree::Node::contents);
    const auto assign = [&] { return assign_areas(std::move(exact), flooded.seal); };
    AreaTree tree = encoding::cached_result(context.options.cache, "areas", assign, key_of_trees,
                                            std::vector<Contents>(contents.begin(), contents.end()));
    if (!flooded.is_sealed) {
        enclose(tree, room_to_view(flooded.plan.bounds, source.seeds));
    }
    AreaPortals portals = find_area_portals(tree, world.brushes.planes, world.portal_faces);
    Plan plan{flooded.plan.leaks ? flooded.plan.areas : tree,
              flooded.plan.leaks,
              flooded.plan.bounds,
              {},
              flooded.plan.trails};
    const PortalUsers users = find_portal_users(source.map(), source.models, context.library);
    std::ranges::move(report_portals(portals, flooded.seal, users.list, source.map(), context.faults),
                      std::back_inserter(plan.trails));
    // A leak joins regions that closing it would part.
    if (flooded.is_sealed) {
        std::ranges::move(report_locations(users, portals, tree, flooded.seal, source.map(), context.faults),
                          std::back_inserter(plan.trails));
    }
    for (const AreaPortal& portal : portals.used) {
        plan.portals.insert(plan.portals.end(), portal.opening.begin(), portal.opening.end());
    }
    context.log.count("areas", tree.area_count);
    context.log.count("portals", portals.used.size());
    context.log.count("nodes", tree.nodes.size());
    return {std::move(tree), std::move(portals.used), std::move(plan)};
}

}  // namespace bspc
