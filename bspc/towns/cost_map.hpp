#pragma once

// The square lattice of places on which roads and streets are routed, and what each step and turn on it costs. The
// steps go in 16 directions, as in Galin, Peytavie, Maréchal and Guérin, "Procedural Generation of Roads" (2010).

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "surfaces/terrain/height_field.hpp"

namespace bspc::towns {

/// Whole numbers, so that no sum depends on its order. One cell of level ground costs kCellCost.
using Cost = std::int64_t;
constexpr Cost kCellCost = 1000;
/// What each tenth of a cell that is not open costs: more than any path over open ground.
constexpr Cost kHardCost = Cost{1} << 42U;

/// Counter-clockwise from +x.
constexpr int kDirections = 16;
constexpr std::array<int, kDirections> kStepsAlongX{1, 2, 1, 1, 0, -1, -1, -2, -1, -2, -1, -1, 0, 1, 1, 2};
constexpr std::array<int, kDirections> kStepsAlongY{0, 1, 1, 2, 1, 2, 1, 1, 0, -1, -1, -2, -1, -2, -1, -1};

inline GridIndex step_of(int direction) {
    return {kStepsAlongX[direction], kStepsAlongY[direction]};
}
/// The step must be one of the 16.
int direction_of(const GridIndex& step);
constexpr int opposite(int direction) {
    return (direction + kDirections / 2) % kDirections;
}

/// What the ground is like, from the best to the worst.
enum class Going : std::uint8_t {
    open,
    obstructed,  ///< Something of the builder's is too near, or it is outside the map.
    impassable,
};

/// Bit n is for the step in direction n.
using StepSet = std::uint16_t;

struct Place {
    float height = 0;
    /// The mean rise of the ground round it, in each unit.
    float slope = 0;
    /// The cost of level road here, which is 1 on level ground that is not painted.
    float weight = 1;
    Going going = Going::open;
    /// A town is too near, so only the steps that are built or permitted lead here.
    bool is_closed = false;
    StepSet built = 0;
    /// The steps along a bridge and its ramps.
    StepSet bridged = 0;
    /// The steps that would cross a road where it has no place.
    StepSet barred = 0;
    StepSet permitted = 0;
};

struct Tariff {
    /// The most that a road should rise in each unit.
    double gradient = 0;
    /// As in decl::Road.
    double slope_cost = 1;
    double reuse = 1;
};

class CostMap {
public:
    CostMap() = default;
    /// `origin` is the position of place (0, 0).
    CostMap(Vec2 origin, double cell, const GridIndex& size);

    /// A copy of the square round a point. Its places keep their indices.
    [[nodiscard]] CostMap part(const Vec2& centre, double reach) const;

    [[nodiscard]] double cell() const { return cell_; }
    [[nodiscard]] const GridIndex& size() const { return size_; }
    [[nodiscard]] std::size_t count() const { return places_.size(); }
    [[nodiscard]] bool contains(const GridIndex& place) const {
        return (place.array() >= first_.array() && place.array() < (first_ + size_).array()).all();
    }
    [[nodiscard]] std::uint32_t offset_of(const GridIndex& place) const {
        return static_cast<std::uint32_t>((place.y() - first_.y()) * size_.x() + place.x() - first_.x());
    }
    [[nodiscard]] GridIndex place_at(std::uint32_t offset) const {
        return first_ + GridIndex(static_cast<int>(offset) % size_.x(), static_cast<int>(offset) / size_.x());
    }
    [[nodiscard]] const Place& operator[](const GridIndex& place) const { return places_[offset_of(place)]; }
    Place& operator[](const GridIndex& place) { return places_[offset_of(place)]; }

    [[nodiscard]] GridIndex nearest(const Vec2& point) const;
    [[nodiscard]] Vec2 position_of(const GridIndex& place) const;
    /// Moves a place to a point that roads must pass through exactly, unless it has been moved already.
    void pin(const GridIndex& place, const Vec2& point) { pins_.try_emplace({place.x(), place.y()}, point); }
    [[nodiscard]] bool is_pinned(const GridIndex& place) const { return pins_.contains({place.x(), place.y()}); }

    /// Calls `visit` on each place that may be within that reach of the point along x and y, row by row.
    template <class Visit>
    void for_each_near(const Vec2& point, const Vec2& reach, const Visit& visit) const {
        const GridIndex first = nearest(point - reach - Vec2::Constant(cell_));
        const GridIndex last = nearest(point + reach + Vec2::Constant(cell_));
        for (int y = first.y(); y <= last.y(); ++y) {
            for (int x = first.x(); x <= last.x(); ++x) {
                visit(GridIndex(x, y));
            }
        }
    }

    /// These take the step between two places, in both directions.
    void add_step(StepSet Place::* set, const GridIndex& from, const GridIndex& to);
    [[nodiscard]] bool has_step(StepSet Place::* set, const GridIndex& from, const GridIndex& to) const;
    /// Also bars the steps that cross it.
    void build(const GridIndex& from, const GridIndex& to);

    /// The worst ground that the step passes over. It is open along a bridge.
    [[nodiscard]] Going going_of(const GridIndex& from, int direction) const;
    /// The same in both directions. Nothing for a step that may not be taken.
    [[nodiscard]] std::optional<Cost> step_cost(const GridIndex& from, int direction, const Tariff& tariff) const;
    /// Of arriving at the place in one direction and leaving it in another. The same backward.
    [[nodiscard]] Cost turn_cost(const GridIndex& place, int arriving, int leaving) const;

private:
    Vec2 origin_ = Vec2::Zero();
    double cell_ = 1;
    GridIndex first_ = GridIndex::Zero();
    GridIndex size_ = GridIndex::Zero();
    std::vector<Place> places_;
    std::map<std::pair<int, int>, Vec2> pins_;
};

}  // namespace bspc::towns
