#include <gmock/gmock.h>

#include <random>
#include <set>

#include "towns/path_search.hpp"

namespace bspc::towns {
namespace {

constexpr Tariff kTariff{.gradient = 0.12, .slope_cost = 1, .reuse = 0.4};

GridIndex any_place(const CostMap& map, std::mt19937& random) {
    return map.place_at(static_cast<std::uint32_t>(random() % map.count()));
}

/// Hills, paint, cliffs, towns and a few steps of earlier roads.
CostMap random_map(std::mt19937& random) {
    CostMap map({0, 0}, 100, {6 + static_cast<int>(random() % 9), 6 + static_cast<int>(random() % 9)});
    const auto roughness = 1 + random() % 40;
    for (std::uint32_t offset = 0; offset < map.count(); ++offset) {
        Place& place = map[map.place_at(offset)];
        place.height = static_cast<float>(random() % roughness);
        place.weight = static_cast<float>(1 + random() % 5);
        place.going = random() % 8 == 0 ? Going::impassable : Going::open;
        place.is_closed = random() % 10 == 0;
    }
    for (int road = 0; road < 12; ++road) {
        const GridIndex from = any_place(map, random);
        if (const GridIndex to = from + step_of(static_cast<int>(random() % kDirections)); map.contains(to)) {
            map.build(from, to);
        }
    }
    return map;
}

/// The textbook search, over every place and heading. The heading is -1 at the start.
std::optional<Cost> plain_dijkstra(const CostMap& map, const GridIndex& start, const GridIndex& goal) {
    std::set<std::pair<std::uint32_t, int>> settled;
    for (std::set<std::tuple<Cost, std::uint32_t, int>> pending{{0, map.offset_of(start), -1}}; !pending.empty();) {
        const auto [cost, offset, heading] = pending.extract(pending.begin()).value();
        const GridIndex place = map.place_at(offset);
        if (place == goal) {
            return cost;
        }
        if (!settled.emplace(offset, heading).second) {
            continue;
        }
        for (int direction = 0; direction < kDirections; ++direction) {
            if (const std::optional<Cost> step = map.step_cost(place, direction, kTariff)) {
                pending.emplace(cost + *step + (heading < 0 ? 0 : map.turn_cost(place, heading, direction)),
                                map.offset_of(place + step_of(direction)), direction);
            }
        }
    }
    return std::nullopt;
}

Cost cost_along(const CostMap& map, const std::vector<GridIndex>& places) {
    Cost sum = 0;
    for (std::size_t i = 1; i < places.size(); ++i) {
        const int direction = direction_of(places[i] - places[i - 1]);
        EXPECT_EQ(places[i - 1] + step_of(direction), places[i]);
        sum += map.step_cost(places[i - 1], direction, kTariff).value();
        sum += i > 1 ? map.turn_cost(places[i - 1], direction_of(places[i - 1] - places[i - 2]), direction) : 0;
    }
    return sum;
}

TEST(PathSearch, ARoadCostsWhatPlainDijkstraFindsOnSmallGrids) {
    std::mt19937 random(1);
    PathSearch search;
    int found = 0;
    for (int trial = 0; trial < 150; ++trial) {
        SCOPED_TRACE(trial);
        const CostMap map = random_map(random);
        const GridIndex start = any_place(map, random);
        const GridIndex goal = any_place(map, random);
        const std::optional<Route> route = search.find(map, kTariff, start, goal);
        const std::optional<Cost> least = plain_dijkstra(map, start, goal);

        ASSERT_EQ(route.has_value(), least.has_value());
        if (route) {
            ++found;
            EXPECT_EQ(route->cost, *least);
            EXPECT_EQ(cost_along(map, route->places), *least);
            EXPECT_EQ(route->places.front(), goal);
            EXPECT_EQ(route->places.back(), start);
        }
    }
    EXPECT_THAT(found, ::testing::AllOf(::testing::Gt(100), ::testing::Lt(150)));
}

TEST(PathSearch, LevelGroundCostsItsLengthAndAnEarlierRoadLess) {
    CostMap map({0, 0}, 100, {11, 3});
    EXPECT_EQ(PathSearch().find(map, kTariff, {0, 1}, GridIndex(10, 1))->cost, 10 * kCellCost);

    for (int x = 0; x < 10; ++x) {
        map.build({x, 1}, {x + 1, 1});
    }
    EXPECT_EQ(PathSearch().find(map, kTariff, {0, 1}, GridIndex(10, 1))->cost, 4 * kCellCost);
    EXPECT_FALSE(map.step_cost({4, 0}, direction_of({1, 2}), kTariff)) << "it would cross between two places";
}

TEST(PathSearch, NoStepSlipsThroughAThinCliff) {
    for (const int slant : {0, 1}) {
        CostMap map({0, 0}, 100, {9, 9});
        for (int y = 0; y < 9; ++y) {
            map[{4 + slant * (y - 4), y}].going = Going::impassable;
        }
        EXPECT_GE(PathSearch().find(map, kTariff, {0, 7}, GridIndex(8, 1))->cost, kHardCost);
    }
}

}  // namespace
}  // namespace bspc::towns
