#include "navigation/aas/aas.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "geometry/encoding.hpp"
#include "input/aas_box.hpp"
#include "navigation/aas/clusters.hpp"
#include "navigation/aas/floors.hpp"
#include "navigation/aas/records.hpp"
#include "navigation/aas/tolerances.hpp"

namespace bspc {
namespace {

using formats::AasSettings;

/// The engine's builder floods from each AI that has room for its size's box. If none has, each is moved clear where
/// that takes less than half the box's width, which cannot take it through a wall.
std::vector<Seed> standing_seeds(const Seal& seal, const AasSize& size) {
    const auto is_open = [&](const Vec3& point) {
        return seal.tree.nodes[seal.tree.leaf_at(seal.planes, point)].contents != kSolid;
    };
    std::vector<Seed> seeds = size.seeds;
    if (std::ranges::any_of(seeds, is_open, &Seed::position)) {
        return seeds;
    }
    const Vec3 reach = box_of_size(size.settings).sizes() / 2 - Vec3::Constant(aas::kNarrow);
    for (Seed& seed : seeds) {
        constexpr std::array kSteps = {0.0, -0.25, 0.25, -1.0, 1.0};
        for (std::size_t i = 0; i < 2 * kSteps.size() * kSteps.size(); ++i) {
            const Vec3 step(kSteps[i / 2 % kSteps.size()], kSteps[i / 2 / kSteps.size()], i % 2 == 0 ? 0 : 0.5);
            if (const Vec3 moved = seed.position + step.cwiseProduct(reach); is_open(moved)) {
                seed.position = moved;
                break;
            }
        }
    }
    return seeds;
}

/// A flood through the openings that are not narrow.
Flood flood_wide_openings(Seal& seal, std::span<const Seed> seeds, Outside outside) {
    const auto narrow = std::ranges::stable_partition(
        seal.portals, [](const LeafPortal& portal) { return !aas::is_narrow(to_polygon(portal.winding)); });
    std::vector<LeafPortal> aside(std::make_move_iterator(narrow.begin()), std::make_move_iterator(narrow.end()));
    seal.portals.erase(narrow.begin(), narrow.end());
    Flood flood = flood_areas(seal, seeds, outside);
    if (flood.leaking.empty()) {
        std::ranges::move(aside, std::back_inserter(seal.portals));
    }
    return flood;
}

/// Halves each region that has more links, in or out, than the engines allow. Returns whether it halved any.
bool halve_crowded_regions(aas::Regions& regions, std::span<const aas::Link> links) {
    std::vector<std::array<std::size_t, 2>> counts(regions.size());
    for (const aas::Link& link : links) {
        ++counts[link.from][0];
        ++counts[link.to][1];
    }
    bool has_halved = false;
    for (aas::RegionIndex region = 0; region < counts.size(); ++region) {
        if (std::ranges::max(counts[region]) <= kMostAasLinks) {
            continue;
        }
        std::vector<Vec3> starts;
        for (const aas::Link& link : links) {
            if (link.from == region || link.to == region) {
                starts.push_back(link.start);
            }
        }
        const Box spread = bounds_of(starts);
        int axis = 0;
        spread.sizes().maxCoeff(&axis);
        if (const Plane plane = Plane::through(spread.center(), Vec3::Unit(axis)); regions.is_crossed(region, plane)) {
            regions.cut(region, plane);
            has_halved = true;
        }
    }
    if (has_halved) {
        aas::part_floors_from_gaps(regions);
    }
    return has_halved;
}

formats::Aas divide_and_link(aas::GrownWorld world, const AasSettings& settings) {
    aas::Regions regions(std::move(world), settings.least_floor_cosine);
    aas::part_floors_from_gaps(regions);
    // Ledges are found between the merges, when the floors have few edges.
    regions.merge();
    aas::raise_low_floors(regions);
    aas::mark_ledges(regions, settings);
    regions.merge();

    aas::Layout layout;
    std::vector<aas::Link> links;
    do {
        layout = {regions.locate(), std::vector<std::vector<aas::Floor>>(regions.size())};
        for (const aas::RegionIndex region : regions.living()) {
            layout.floors[region] = regions.floors_of(region);
        }
        links = aas::find_links(regions, layout, settings);
    } while (halve_crowded_regions(regions, links));

    formats::Aas file = aas::to_records(regions, layout, links, settings);
    aas::form_clusters(file);
    return file;
}

struct Attempt {
    formats::Aas file;
    bool leaks = false;
};

Attempt build_size(std::span<const aas::Shape> shapes, const AasSize& size, bool allows_leaks) {
    // The best tree is seldom too deep. One that is gets plain halvings at its top, and more each time.
    constexpr std::array kHalvings = {0, 6, 12};
    Attempt attempt;
    for (const int halvings : kHalvings) {
        aas::GrownWorld world = aas::grow_world(shapes, box_of_size(size.settings), halvings);
        const std::vector<Seed> seeds = standing_seeds(world.seal, size);
        Flood flood = flood_wide_openings(world.seal, seeds, Outside::is_a_leak);
        attempt.leaks = !flood.leaking.empty();
        if (attempt.leaks && allows_leaks) {
            flood = flood_areas(world.seal, seeds, Outside::is_an_area);
        }
        if (flood.area_count == 0) {
            break;
        }
        attempt.file = divide_and_link(std::move(world), size.settings);
        if (aas::depth_of_tree(attempt.file) <= kDeepestAasTree) {
            break;
        }
    }
    return attempt;
}

std::vector<Leak> find_aas_leaks(std::span<const aas::Shape> shapes, const AasSize& size) {
    Seal seal = aas::grow_world(shapes, box_of_size(size.settings), 0).seal;
    const Flood flood = flood_wide_openings(seal, standing_seeds(seal, size), Outside::is_a_leak);
    return flood.leaking.empty() ? std::vector<Leak>() : find_leaks(std::move(seal), flood).list;
}

}  // namespace

AasInput read_aas_input(const MapSource& source, const Brushes& world, Context& context) {
    if (!context.options.emit_aas) {
        return {};
    }
    AasInput input{read_aas_sizes(source, context.library, context.faults)};
    const auto is_used = [](const AasSize& size) { return !size.seeds.empty(); };
    if (std::ranges::any_of(input.sizes, is_used)) {
        input.brushes = aas::brush_shapes(source, world);
    }
    if (std::ranges::any_of(input.sizes,
                            [&](const AasSize& size) { return is_used(size) && size.settings.uses_patches; })) {
        input.patches = aas::patch_shapes(source);
    }
    return input;
}

std::vector<BuiltAas> build_aas(AasInput input, const CompileOptions& options) {
    const std::size_t brush_count = input.brushes.size();
    std::vector<aas::Shape> all = std::move(input.brushes);
    std::ranges::move(input.patches, std::back_inserter(all));
    return map_parallel(input.sizes, [&](AasSize& size) {
        if (size.seeds.empty()) {
            return BuiltAas{std::move(size)};
        }
        const std::span<const aas::Shape> shapes(all.data(), size.settings.uses_patches ? all.size() : brush_count);
        std::vector<Vec3> starts(size.seeds.size());
        std::ranges::transform(size.seeds, starts.begin(), &Seed::position);
        const auto build = [&] { return build_size(shapes, size, options.allow_leaks); };
        auto [file, leaks] =
            encoding::cached_result(options.cache, "aas", build, shapes, size.settings, starts, options.allow_leaks);
        std::vector<Leak> explained = leaks ? find_aas_leaks(shapes, size) : std::vector<Leak>();
        return BuiltAas{std::move(size), std::move(file), std::move(explained)};
    });
}

}  // namespace bspc
