#include "towns/road_bed.hpp"

#include <algorithm>

namespace bspc::towns {
namespace {

/// A point of the bed, while the pieces of road that touch it are still being found.
struct Claim {
    RoadBed::Point point;
    double distance = kInfinity;
};

class BedBuilder {
public:
    explicit BedBuilder(const Land& land) : land_(land) {}

    void add_piece(const Link& link, std::size_t piece) {
        const Vec3& from = link.points[piece];
        const Vec3& to = link.points[piece + 1];
        const bool spans = link.spans(piece);
        for (const GridIndex& cell : land_.cells_under(from.head<2>(), to.head<2>(), link.width / 2)) {
            const std::array<std::uint32_t, 4> corners = land_.corners_of(cell);
            cells_.push_back(corners);
            for (int corner = 0; corner < 4; ++corner) {
                const Vec2 place = land_.field.position_of(cell + GridIndex(corner % 2, corner / 2)).head<2>();
                const Vec3 nearest = from + (to - from) * share_along(place, from.head<2>(), to.head<2>());
                const auto [entry, is_new] = claims_.try_emplace(corners[corner]);
                auto& [point, distance] = entry->second;
                point.offset = corners[corner];
                point.is_spanned = spans && (is_new || point.is_spanned);
                const bool is_deck = spans && link.bridge != nullptr;
                if (const double away = (nearest.head<2>() - place).norm();
                    is_deck || (away < distance && !point.is_fixed)) {
                    distance = away;
                    point.height = nearest.z();
                    point.is_fixed = is_deck;
                }
            }
        }
    }

    RoadBed finish(const Elevations& fixed) {
        RoadBed bed;
        bed.points.reserve(claims_.size());
        for (auto& [offset, claim] : claims_) {
            if (const auto known = fixed.find(offset); known != fixed.end()) {
                claim.point = {offset, known->second.height, true, known->second.is_spanned && claim.point.is_spanned};
            } else if (land_.field.exact[offset] == Exact::always) {
                claim.point = {offset, land_.field.heights[offset], true};
            }
            bed.points.push_back(claim.point);
        }
        std::ranges::sort(bed.points, {}, &RoadBed::Point::offset);
        sort_unique(cells_);
        bed.cells = std::move(cells_);
        for (std::uint32_t cell = 0; cell < bed.cells.size(); ++cell) {
            for (std::size_t corner = 0; corner < 4; ++corner) {
                const auto point =
                    std::ranges::lower_bound(bed.points, bed.cells[cell][corner], {}, &RoadBed::Point::offset);
                point->cells[corner] = cell;
                bed.cells[cell][corner] = static_cast<std::uint32_t>(point - bed.points.begin());
            }
        }
        return bed;
    }

private:
    const Land& land_;
    std::unordered_map<std::uint32_t, Claim> claims_;
    std::vector<std::array<std::uint32_t, 4>> cells_;
};

}  // namespace

RoadBed make_road_bed(std::span<const Link> links, const Elevations& fixed, const Land& land) {
    BedBuilder builder(land);
    for (const Link& link : links) {
        for (std::size_t piece = 0; piece + 1 < link.points.size(); ++piece) {
            builder.add_piece(link, piece);
        }
    }
    return builder.finish(fixed);
}

void add_elevations(const RoadBed& bed, Elevations& elevations) {
    for (const RoadBed::Point& point : bed.points) {
        elevations[point.offset] = {static_cast<float>(point.height), point.is_spanned};
    }
}

double elevation_at(const Elevations& elevations, const Vec2& place, const Land& land) {
    return land.blend_at(place, [&](std::uint32_t offset) -> double {
        const auto found = elevations.find(offset);
        return found != elevations.end() ? found->second.height : land.field.heights[offset];
    });
}

}  // namespace bspc::towns
