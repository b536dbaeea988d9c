#include "towns/sites.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/parallel.hpp"
#include "input/draws.hpp"
#include "towns/survey.hpp"

namespace bspc::towns {
namespace {

/// So many places are looked at along a rule's spacing, if the cost map is that fine.
constexpr double kLooksInSpacing = 16;

/// The ground is sampled at every other place, this many times to each side of a site.
constexpr int kSamplesToSide = 2;
/// The share of those samples that must be open.
constexpr double kLeastOpen = 0.8;

struct Candidate {
    /// The mean of the resources.
    double worth = 0;
    std::uint64_t seed = 0;
    GridIndex place = GridIndex::Zero();
    bool has_ground = false;
};

/// A town's centre, and the distance that it keeps from others.
struct Territory {
    Vec2 centre = Vec2::Zero();
    double spacing = 0;
};

bool ground_allows(const decl::Sites& rule, const CostMap& map, const GridIndex& site) {
    constexpr int kSide = 2 * kSamplesToSide + 1;
    int open = 0;
    double slopes = 0;
    for (int sample = 0; sample < kSide * kSide; ++sample) {
        const GridIndex place = site + 2 * GridIndex(sample % kSide - kSamplesToSide, sample / kSide - kSamplesToSide);
        if (map.contains(place) && map[place].going == Going::open) {
            ++open;
            slopes += map[place].slope;
        }
    }
    return map[site].going == Going::open && holds(rule.height, map[site].height) &&
           open >= kLeastOpen * kSide * kSide && slopes / open >= rise_of(rule.slope.from) &&
           (rule.slope.to >= 90 || slopes / open <= rise_of(rule.slope.to));
}

/// Those whose resources pass the threshold, the best first.
std::vector<Candidate> candidates_of(const SiteRule& rule, const Land& land, const CostMap& map) {
    const decl::Sites& sites = rule.declaration;
    const int stride = std::max(1, static_cast<int>(sites.spacing / kLooksInSpacing / map.cell()));
    const std::uint64_t seed = mixed_with_text(mixed(0, sites.seed), sites.name);
    const GridIndex first = ((map.size().array() - 1).min(stride - 1) + 1) / 2;
    std::vector<std::vector<Candidate>> rows((map.size().y() - first.y() + stride - 1) / stride);
    for_each_index(rows.size(), [&](std::size_t row) {
        for (GridIndex place(first.x(), first.y() + static_cast<int>(row) * stride); map.contains(place);
             place.x() += stride) {
            const Vec2 point = map.position_of(place) - land.terrain.origin.head<2>();
            const double sum = sum_of(rule.resources, 0.0, [&](const Pattern& resource) {
                return resource.at(point, land.extent()).value_or(0);
            });
            const double worth = rule.resources.empty() ? 1 : sum / static_cast<double>(rule.resources.size());
            if (worth > sites.threshold) {
                rows[row].push_back(
                    {worth, mixed(seed, map.offset_of(place)), place, ground_allows(sites, map, place)});
            }
        }
    });
    std::vector<Candidate> candidates = concatenate(std::move(rows));
    std::ranges::stable_sort(candidates, std::greater{},
                             [](const Candidate& each) { return std::pair(each.worth, each.seed); });
    return candidates;
}

bool is_clear_of(std::span<const Territory> others, const Territory& own) {
    return std::ranges::all_of(others, [&](const Territory& other) {
        // A town that an entity places has no spacing of its own.
        const double least = other.spacing > 0 ? (own.spacing + other.spacing) / 2 : own.spacing;
        return (other.centre - own.centre).norm() >= least;
    });
}

TownSite found_town(const SiteRule& rule, const Candidate& candidate, const Land& land, const CostMap& map) {
    const decl::Sites& sites = rule.declaration;
    TownKind kind = rule.kinds[choose(sites.towns, Draws(candidate.seed).next())];
    // It keeps to its half of the way to any other, and leaves room for a road between them.
    kind.declaration.radius = static_cast<float>(
        std::min<double>(kind.declaration.radius.value_or(sites.spacing),
                         std::max(0.0, sites.spacing / 2 - clearance_for(land, map.cell(), 2 * land.cell_diagonal()))));
    return {land.terrain.entity,
            rule.key,
            fmt::format("{}_{}_{}", sites.name, candidate.place.x(), candidate.place.y()),
            std::move(kind),
            map.position_of(candidate.place),
            candidate.seed};
}

std::string_view advice_for(std::span<const Candidate> candidates) {
    if (candidates.empty()) {
        return "its resources pass its threshold nowhere, so lower 'threshold'";
    }
    return std::ranges::any_of(candidates, &Candidate::has_ground)
               ? "lower its 'spacing' or 'threshold', or widen its 'slope' or 'height'"
               : "no ground that passes its threshold is fit for a town, so widen its 'slope' or 'height'";
}

}  // namespace

std::vector<TownSite> find_sites(const Land& land, const CostMap& map, Faults& faults) {
    std::vector<TownSite> towns = land.plan.towns;
    std::vector<Territory> taken(towns.size());
    std::ranges::transform(towns, taken.begin(), [](const TownSite& town) { return Territory{town.centre}; });
    for (const SiteRule& rule : land.plan.site_rules) {
        const decl::Sites& sites = rule.declaration;
        const std::vector<Candidate> candidates = candidates_of(rule, land, map);
        // A site that gives way to another rule's town, or to an entity's, still keeps its neighbours away. So moving
        // that town takes out the sites near it, and shifts none.
        std::vector<Territory> chosen;
        std::vector<Territory> founded;
        for (const Candidate& candidate : candidates) {
            const Territory territory{map.position_of(candidate.place), sites.spacing};
            if (std::cmp_less(founded.size(), sites.count) && candidate.has_ground && is_clear_of(chosen, territory)) {
                chosen.push_back(territory);
                if (is_clear_of(taken, territory)) {
                    founded.push_back(territory);
                    towns.push_back(found_town(rule, candidate, land, map));
                }
            }
        }
        if (std::cmp_less(founded.size(), sites.count)) {
            faults.report(rules::kTooFewSites, land.terrain.entity, rule.key,
                          fmt::format("the rule '{}' finds only {} of its {} sites; {}", sites.name, founded.size(),
                                      sites.count, advice_for(candidates)));
        }
        taken.insert(taken.end(), founded.begin(), founded.end());
    }
    return towns;
}

}  // namespace bspc::towns
