#include "towns/cost_map.hpp"

#include <algorithm>
#include <numbers>

namespace bspc::towns {
namespace {

/// In cells, for each direction modulo 4.
constexpr std::array kStepLengths{1.0, 2.23606797749979, std::numbers::sqrt2, 2.23606797749979};

/// By the number of directions turned through. Up to 45 degrees is a bend, so the legs of a hairpin are cells apart.
constexpr std::array<Cost, kDirections / 2 + 1> kTurnCosts{0,      250,    1500,   12'000, 20'000,
                                                           30'000, 40'000, 40'000, 40'000};
/// The most that it costs to turn onto a road or off it.
constexpr Cost kJunctionCost = kTurnCosts[2];

/// A road climbs most cheaply at about this share of its gradient, which leaves some for the corners that it cuts.
constexpr double kEasyShare = 0.75;
/// The cost of the square of any further share.
constexpr double kSteepCost = 20;
/// A greater share costs no more, which bounds the cost of a path over open ground.
constexpr double kGreatestShare = 12;

bool has_direction(StepSet steps, int direction) {
    return (steps >> direction & 1) != 0;
}

int side_of(const GridIndex& from, const GridIndex& to, const GridIndex& point) {
    return (to - from).x() * (point - from).y() - (to - from).y() * (point - from).x();
}

}  // namespace

int direction_of(const GridIndex& step) {
    int direction = 0;
    while (direction + 1 < kDirections && step_of(direction) != step) {
        ++direction;
    }
    return direction;
}

CostMap::CostMap(Vec2 origin, double cell, const GridIndex& size)
    : origin_(std::move(origin)), cell_(cell), size_(size), places_(size.prod()) {}

CostMap CostMap::part(const Vec2& centre, double reach) const {
    const GridIndex first = nearest(centre - Vec2::Constant(reach));
    CostMap part(origin_, cell_, nearest(centre + Vec2::Constant(reach)) - first + GridIndex::Ones());
    part.first_ = first;
    part.pins_ = pins_;
    for (std::uint32_t offset = 0; offset < part.count(); ++offset) {
        part.places_[offset] = (*this)[part.place_at(offset)];
    }
    return part;
}

GridIndex CostMap::nearest(const Vec2& point) const {
    const Eigen::Array2d index = ((point - origin_) / cell_).array().round();
    return index.max(first_.array().cast<double>()).min((first_ + size_).array().cast<double>() - 1).cast<int>();
}

Vec2 CostMap::position_of(const GridIndex& place) const {
    const auto pin = pins_.find({place.x(), place.y()});
    return pin != pins_.end() ? pin->second : Vec2(origin_ + place.cast<double>() * cell_);
}

void CostMap::add_step(StepSet Place::* set, const GridIndex& from, const GridIndex& to) {
    const int direction = direction_of(to - from);
    (*this)[from].*set |= static_cast<StepSet>(1 << direction);
    (*this)[to].*set |= static_cast<StepSet>(1 << opposite(direction));
}

bool CostMap::has_step(StepSet Place::* set, const GridIndex& from, const GridIndex& to) const {
    return has_direction((*this)[from].*set, direction_of(to - from));
}

void CostMap::build(const GridIndex& from, const GridIndex& to) {
    add_step(&Place::built, from, to);
    const GridIndex first = from.cwiseMin(to).array() - 1;
    const GridIndex last = from.cwiseMax(to).array() + 1;
    for (GridIndex start = first; start.y() <= last.y(); ++start.y()) {
        for (start.x() = first.x(); start.x() <= last.x(); ++start.x()) {
            for (int direction = 0; direction < kDirections; ++direction) {
                const GridIndex end = start + step_of(direction);
                if (side_of(from, to, start) * side_of(from, to, end) < 0 &&
                    side_of(start, end, from) * side_of(start, end, to) < 0 && contains(start) && contains(end)) {
                    add_step(&Place::barred, start, end);
                }
            }
        }
    }
}

Going CostMap::going_of(const GridIndex& from, int direction) const {
    if (has_direction((*this)[from].bridged, direction)) {
        return Going::open;
    }
    const auto going_at = [&](int toward) { return (*this)[from + step_of(toward % kDirections)].going; };
    const Going ends = std::max((*this)[from].going, going_at(direction));
    if (direction % 4 == 0) {
        return ends;
    }
    // A slanting step passes between two places.
    const int spread = direction % 2 == 0 ? 2 : 1;
    return std::max({ends, going_at(direction + spread), going_at(direction + kDirections - spread)});
}

std::optional<Cost> CostMap::step_cost(const GridIndex& from, int direction, const Tariff& tariff) const {
    const GridIndex to = from + step_of(direction);
    if (!contains(to)) {
        return std::nullopt;
    }
    const Place& start = (*this)[from];
    const Place& end = (*this)[to];
    const double length = kStepLengths[direction % 4];
    const auto at_rate = [&](double rate) { return static_cast<Cost>(length * rate * kCellCost); };
    const double weight = (double{start.weight} + end.weight) / 2;
    if (has_direction(start.built, direction)) {
        return at_rate(tariff.reuse * weight);
    }
    if (has_direction(start.barred, direction) ||
        ((start.is_closed || end.is_closed) && !has_direction(start.permitted, direction))) {
        return std::nullopt;
    }
    if (has_direction(start.bridged, direction)) {
        return at_rate(1);
    }
    const double rise = std::abs(double{end.height} - start.height) / (length * cell_);
    const double share = std::min(rise / tariff.gradient, kGreatestShare);
    const double excess = std::max(share - kEasyShare, 0.0);
    const Cost cost = at_rate(weight + tariff.slope_cost * share * share + kSteepCost * excess * excess);
    return going_of(from, direction) == Going::open ? cost : cost + kHardCost * static_cast<Cost>(10 * length);
}

Cost CostMap::turn_cost(const GridIndex& place, int arriving, int leaving) const {
    const int turn = std::abs(arriving - leaving);
    const Cost cost = kTurnCosts[std::min(turn, kDirections - turn)];
    const StepSet built = (*this)[place].built;
    const bool comes_by_road = has_direction(built, opposite(arriving));
    const bool leaves_by_road = has_direction(built, leaving);
    if (comes_by_road && leaves_by_road) {
        return 0;
    }
    return comes_by_road || leaves_by_road ? std::min(cost, kJunctionCost) : cost;
}

}  // namespace bspc::towns
