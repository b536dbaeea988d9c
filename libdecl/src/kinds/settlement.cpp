#include "decl/settlement.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "kinds/ground_statements.hpp"
#include "kinds/kinds.hpp"

namespace decl {
namespace {

/// In units, for a road, a street or a yard.
constexpr int kWidest = 4096;

/// As a multiple of the cost of level ground.
constexpr int kDearest = 1000;

Weighted weighted_reference(Parser& parser, DeclType type, std::string_view what) {
    std::string name = reference_to(parser, type, what);
    return {std::move(name), introduces_number(parser, "weight") ? positive_number(parser) : 1};
}

template <typename T>
void own_seed(Parser& parser, Draft<T>& draft) {
    draft.value.seed = parser.integer(0, 9'999'999, "the seed");
}

void reuse_cost(Parser& parser, Draft<Road>& draft) {
    draft.value.reuse = number_within(parser, 0.01F, 1);
}

void town_building(Parser& parser, Draft<Town>& draft) {
    draft.value.buildings.push_back(weighted_reference(parser, DeclType::object, "an object"));
}

void town_houses(Parser& parser, Draft<Town>& draft) {
    const int least = parser.integer(1, Town::kMostHouses, "the number of houses");
    draft.value.houses = {least, introduces_number(parser, "to")
                                     ? parser.integer(least, Town::kMostHouses, "the greatest number of houses")
                                     : least};
}

void sites_town(Parser& parser, Draft<Sites>& draft) {
    draft.value.towns.push_back(weighted_reference(parser, DeclType::town, "a town"));
}

void sites_count(Parser& parser, Draft<Sites>& draft) {
    draft.value.count = parser.integer(1, Sites::kMostTowns, "the number of towns");
}

void resource_image(Parser& parser, Draft<Sites>& draft) {
    draft.value.resources.push_back({file_path(parser, "an image", &References::exact_image)});
}

void resource_noise(Parser& parser, Draft<Sites>& draft) {
    noise(parser, draft);
    draft.value.resources.push_back({.noise = draft.noise});
}

const KeywordTable<Statement<Draft<Road>>>& road_keywords() {
    using T = Road;
    static const KeywordTable<Statement<Draft<T>>> table{
        {"width", kEvery, {&number<T, &T::width, 16, kWidest>, "width"}},
        {"gradient", kEvery, {&number<T, &T::gradient, 1, 100>, "gradient"}},
        {"cell", kEvery, {&number<T, &T::cell, 16>, "size of a cell"}},
        {"maxSlope", kEvery, {&number<T, &T::max_slope, 1, 89>, "slope"}},
        {"height", kEvery, {&range<T, &T::height, limits_within, -kHighest, kHighest>, "height"}},
        {"slopeCost", kEvery, {&number<T, &T::slope_cost, 0, kDearest>, "cost of slope"}},
        {"cost", kEvery, {&number<T, &T::cost, 0, kDearest>, "cost"}},
        {"reuse", kEvery, {&reuse_cost, "cost of reuse"}},
        {"bank", kEvery, {&number<T, &T::bank, 5, 80>, "bank"}},
        {"costMap", kEvery, {&image<T>, "pattern"}},
        {"noise", kEvery, {&noise<T>, "pattern"}},
        {"octaves", kEvery, {&octaves<T>, "octaves"}},
        {"gain", kEvery, {&gain<T>, "gain"}},
        {"lacunarity", kEvery, {&lacunarity<T>, "lacunarity"}},
        {"seed", kEvery, {&seed<T>, "seed"}},
    };
    return table;
}

const KeywordTable<Statement<Draft<Town>>>& town_keywords() {
    using T = Town;
    static const KeywordTable<Statement<Draft<T>>> table{
        {"building", kEvery, {&town_building, {}}},
        {"houses", kEvery, {&town_houses, "houses"}},
        {"streetWidth", kEvery, {&number<T, &T::street_width, 16, kWidest>, "width of a street"}},
        {"yard", kEvery, {&number<T, &T::yard, 0, kWidest>, "yard"}},
        {"setback", kEvery, {&number<T, &T::setback, 0, kWidest>, "setback"}},
        {"maxSlope", kEvery, {&number<T, &T::max_slope, 1, 60>, "slope"}},
        {"radius", kEvery, {&number<T, &T::radius, 1>, "radius"}},
        {"loops", kEvery, {&number<T, &T::loops, 0, 1>, "share of loops"}},
        {"seed", kEvery, {&own_seed<T>, "seed"}},
    };
    return table;
}

const KeywordTable<Statement<Draft<Sites>>>& sites_keywords() {
    using T = Sites;
    static const KeywordTable<Statement<Draft<T>>> table{
        {"town", kEvery, {&sites_town, {}}},
        {"count", kEvery, {&sites_count, "count"}},
        {"spacing", kEvery, {&number<T, &T::spacing, 1>, "spacing"}},
        {"threshold", kEvery, {&number<T, &T::threshold, 0, 1>, "threshold"}},
        {"slope", kEvery, {&range<T, &T::slope, limits_within, 0, 90>, "slope"}},
        {"height", kEvery, {&range<T, &T::height, limits_within, -kHighest, kHighest>, "height"}},
        {"resourceMap", kEvery, {&resource_image, {}}},
        {"noise", kEvery, {&resource_noise, {}}},
        {"octaves", kEvery, {&octaves<T>, "octaves"}},
        {"gain", kEvery, {&gain<T>, "gain"}},
        {"lacunarity", kEvery, {&lacunarity<T>, "lacunarity"}},
        {"seed", kEvery, {&own_seed<T>, "seed"}},
    };
    return table;
}

/// The statements of noise apply to each resource that is noise, wherever they stand.
void settle_resources(Parser& parser, const Setters& setters, Draft<Sites>& draft) {
    Pattern shared;
    settle_noise(parser, setters, draft.noise, shared);
    for (Pattern& resource : draft.value.resources) {
        if (resource.noise) {
            resource.noise = {resource.noise->kind, resource.noise->wavelength, draft.noise.octaves, draft.noise.gain,
                              draft.noise.lacunarity};
        }
    }
}

}  // namespace

Road parse_road(Parser& parser) {
    Draft<Road> draft{{.name = parser.entry().name}};
    const Setters setters = read_statements(parser, road_keywords(), "road keyword", rules::kInvalidRoad, draft);
    Road& road = draft.value;
    settle_noise(parser, setters, draft.noise, road.pattern);
    if (parser.accepted() && setters.contains("cost") && !setters.contains("pattern")) {
        parser.report(rules::kSuspiciousValue, setters.at("cost").span,
                      "'cost' does nothing without a 'costMap' or a 'noise'");
    }
    if (parser.accepted() && road.cell && *road.cell < road.width) {
        parser.reject(rules::kOutOfRange, setters.at("size of a cell").span,
                      fmt::format("'cell' must be at least the road's width of {}, not {}", road.width, *road.cell));
    }
    return road;
}

Town parse_town(Parser& parser) {
    const Rule& rule = rules::kInvalidTown;
    Draft<Town> draft{{.name = parser.entry().name}};
    const Setters setters = read_statements(parser, town_keywords(), "town keyword", rule, draft);
    require(parser, rule, !draft.value.buildings.empty(), "building", "houses/cottage");
    require(parser, rule, setters.contains("houses"), "houses", "20");
    return draft.value;
}

Sites parse_sites(Parser& parser) {
    const Rule& rule = rules::kInvalidSites;
    Draft<Sites> draft{{.name = parser.entry().name}};
    const Setters setters = read_statements(parser, sites_keywords(), "sites keyword", rule, draft);
    Sites& sites = draft.value;
    settle_resources(parser, setters, draft);
    const auto require_of_rule = [&](bool is_given, std::string_view what, std::string_view example) {
        if (!is_given) {
            parser.reject(rule, parser.entry().name_span,
                          fmt::format("this rule has no {0}; add a line such as '{0} {1}'", what, example));
        }
    };
    require_of_rule(!sites.towns.empty(), "town", "village");
    require_of_rule(setters.contains("count"), "count", "5");
    require_of_rule(setters.contains("spacing"), "spacing", "16384");
    require_of_rule(!sites.resources.empty() || !setters.contains("threshold"), "noise", "plain 16384");
    if (sites.resources.size() > Sites::kMostResources) {
        parser.reject(rule, parser.entry().name_span,
                      fmt::format("this rule has {} resources, but the limit is {}", sites.resources.size(),
                                  Sites::kMostResources));
    }
    return sites;
}

}  // namespace decl
