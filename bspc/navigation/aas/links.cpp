#include "navigation/aas/links.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "geometry/tolerances.hpp"
#include "navigation/aas/rays.hpp"
#include "navigation/aas/tolerances.hpp"

namespace bspc::aas {
namespace {

using Kind = formats::Aas::Link;

/// In units: how far into the second area a link ends, and how far out from a ledge a fall is taken.
constexpr double kLinkInset = 0.5;
constexpr double kFallInset = 2;
/// The game costs a route through the middles of its links, so a long seam gets several.
constexpr double kWidestWalk = 384;
constexpr double kMostWalks = 4;
/// How far above the floor a fall must be clear, which allows for a slope.
constexpr double kLandingHeight = 4;
/// An AI that stands in deeper water cannot jump.
constexpr double kDeepestWading = 16;

struct FloorEdge {
    Vec3 from;
    Vec3 to;
    Plane upright;

    /// The point of the edge that is nearest to this one, seen from above, as a fraction of the edge.
    [[nodiscard]] double fraction_at(const Vec3& point) const {
        const Vec2 along = (to - from).head<2>();
        return along.dot((point - from).head<2>()) / along.squaredNorm();
    }
    [[nodiscard]] Vec3 at(double fraction) const { return from + (to - from) * fraction; }
};

struct Outline {
    RegionIndex region = 0;
    Box bounds;
    std::vector<FloorEdge> edges;
};

/// Where the edges of two floors lie one above the other: the same stretch on each.
struct Seam {
    std::array<Vec3, 2> near;
    std::array<Vec3, 2> far;
    /// From the near floor to the far one.
    Vec3 across;

    [[nodiscard]] double rise(std::size_t end) const { return far[end].z() - near[end].z(); }
    [[nodiscard]] double length() const { return (near[1] - near[0]).head<2>().norm(); }

    /// Between two fractions of it.
    [[nodiscard]] Seam part(double from, double to) const {
        const auto part_of = [&](const std::array<Vec3, 2>& line) {
            return std::array<Vec3, 2>{line[0] + (line[1] - line[0]) * from, line[0] + (line[1] - line[0]) * to};
        };
        return {part_of(near), part_of(far), across};
    }

    /// The stretch along which the far floor is higher by more than `least` and less than `most`.
    [[nodiscard]] std::optional<Seam> where_rise_is(double least, double most) const {
        // A height that equals a limit but for rounding is beyond it.
        least += kGridSnap;
        most -= kGridSnap;
        const double slope = rise(1) - rise(0);
        if (std::abs(slope) < kRounding) {
            return least < rise(0) && rise(0) < most ? std::optional(*this) : std::nullopt;
        }
        const auto [low, high] = std::minmax({(least - rise(0)) / slope, (most - rise(0)) / slope});
        const bool is_there = least < most && (std::min(high, 1.0) - std::max(low, 0.0)) * length() > kConvex;
        return is_there ? std::optional(part(std::max(low, 0.0), std::min(high, 1.0))) : std::nullopt;
    }
};

std::optional<Seam> seam_between(const FloorEdge& near, const FloorEdge& far) {
    constexpr double kOpposed = -0.98;
    if (near.upright.normal.dot(far.upright.normal) > kOpposed) {
        return std::nullopt;
    }
    const double first = std::max(near.fraction_at(far.to), 0.0);
    const double last = std::min(near.fraction_at(far.from), 1.0);
    Seam seam{{near.at(first), near.at(last)}, {}, near.upright.normal};
    const auto is_apart = [&](const Vec3& point) { return std::abs(far.upright.distance(point)) > kJoined; };
    if (first >= last || std::ranges::any_of(seam.near, is_apart) || seam.length() < kConvex) {
        return std::nullopt;
    }
    seam.far = {far.at(far.fraction_at(seam.near[0])), far.at(far.fraction_at(seam.near[1]))};
    return seam;
}

Vec3 middle_of(const std::array<Vec3, 2>& line) {
    return (line[0] + line[1]) / 2;
}

Vec3 at_height(const Vec3& point, double z) {
    return {point.x(), point.y(), z};
}

class Linker {
public:
    Linker(const Regions& regions, const Layout& layout, const formats::AasSettings& settings)
        : regions_(regions), tree_(layout.tree), settings_(settings), heights_(settings.heights) {
        deepest_fall_ = heights_.fall > 0 ? heights_.fall : 2 * kWorldExtent;
    }

    /// The most that two linked floors differ in height.
    [[nodiscard]] double reach() const { return std::max({heights_.step, heights_.barrier, deepest_fall_}); }

    void link_floors(const Outline& a, const Outline& b, std::vector<Link>& links) const {
        for (const FloorEdge& near : a.edges) {
            for (const FloorEdge& far : b.edges) {
                if (const std::optional<Seam> seam = seam_between(near, far)) {
                    link_across(*seam, a.region, b.region, links);
                    link_across({seam->far, seam->near, far.upright.normal}, b.region, a.region, links);
                }
            }
        }
    }

    /// A swimmer goes in and out of the water wherever the bank is low.
    void link_banks(const Outline& bank, std::vector<Link>& links) const {
        for (const FloorEdge& edge : bank.edges) {
            const Vec3 top = edge.at(0.5);
            const Vec3 start = top + kFallInset * edge.upright.normal + kJoined * Vec3::UnitZ();
            const Vec3 end = start - (std::max(deepest_fall_, heights_.water_jump) + kJoined) * Vec3::UnitZ();
            follow_line(tree_, start, end, [&](std::optional<AreaId> id, double from, double) {
                if (id && is_water(*id)) {
                    const Vec3 surface = start + (end - start) * from - kLinkInset * Vec3::UnitZ();
                    links.push_back({bank.region,
                                     static_cast<RegionIndex>(*id),
                                     Kind::kFall,
                                     top,
                                     surface,
                                     fall_time(top.z() - surface.z()),
                                     {{edge.from, edge.to}}});
                    if (top.z() - surface.z() - kLinkInset <= heights_.water_jump) {
                        links.push_back({static_cast<RegionIndex>(*id), bank.region, Kind::kWaterJump, surface,
                                         top - kLinkInset * edge.upright.normal,
                                         static_cast<int>(settings_.times.water_jump)});
                    }
                }
                return id && !is_water(*id) && !is_portal(*id);
            });
        }
    }

    void link_spaces(RegionIndex region, std::vector<Link>& links) const {
        for (const Border& border : borders_of(regions_, region)) {
            const Vec3 end = border.middle + kLinkInset * regions_.planes()[border.plane].normal;
            if (settings_.allows_swimming && is_water(region) && is_water(border.beyond)) {
                links.push_back({region, border.beyond, Kind::kSwim, border.middle, end, 1});
            }
            if (settings_.allows_flying) {
                links.push_back({region, border.beyond, Kind::kFly, border.middle, end, 1});
            }
        }
    }

    [[nodiscard]] bool is_water(RegionIndex region) const {
        return (regions_[region].contents & formats::Aas::Area::kWater) != 0;
    }

private:
    [[nodiscard]] bool is_portal(RegionIndex region) const {
        return (regions_[region].contents & formats::Aas::Area::kPortal) != 0;
    }

    [[nodiscard]] int fall_time(double height) const {
        constexpr double kLongest = UINT16_MAX;
        return static_cast<int>(std::min(settings_.times.start_fall + height * 50 / -settings_.gravity[2], kLongest));
    }

    /// Whether nothing lies between the two floors. Anything that did would be thicker than the box is high.
    [[nodiscard]] bool is_open_at(const Seam& seam) const {
        const Vec3 near = middle_of(seam.near);
        const Vec3 far = middle_of(seam.far);
        if (std::abs(far.z() - near.z()) < settings_.maxs[2] - settings_.mins[2]) {
            return true;
        }
        const Vec3 foot = far.z() < near.z() ? Vec3(far + kJoined * seam.across) : Vec3(near - kJoined * seam.across);
        return is_open_between(tree_, foot + Vec3::UnitZ(), at_height(foot, std::max(near.z(), far.z())));
    }

    /// A fall that passed through a door's area would be a way round that door.
    [[nodiscard]] bool can_fall(const Vec3& top, const Vec3& landing, RegionIndex to) const {
        // The game puts a point that is on a plane in front of it.
        const Vec3 foot = landing + Vec3(kConvex, kConvex, kLandingHeight);
        std::optional<AreaId> last;
        const auto may_pass = [&](std::optional<AreaId> id, double, double) {
            last = id;
            return id && !is_portal(*id);
        };
        return follow_line(tree_, at_height(foot, top.z()), foot, may_pass) && last == static_cast<AreaId>(to);
    }

    void link_across(const Seam& seam, RegionIndex from, RegionIndex to, std::vector<Link>& links) const {
        const auto add = [&](int kind, const Seam& part, double inset, double time) {
            links.push_back({from, to, kind, middle_of(part.near), middle_of(part.far) + inset * part.across,
                             static_cast<int>(time), part.near});
        };
        const double step = std::max(heights_.step, kJoined);
        if (const auto level = seam.where_rise_is(-step, step)) {
            const double count =
                is_open_at(*level) ? std::min(std::ceil(level->length() / kWidestWalk), kMostWalks) : 0;
            for (int i = 0; i < count; ++i) {
                add(Kind::kWalk, level->part(i / count, (i + 1) / count), kLinkInset, 1);
            }
        } else if (const auto barrier = seam.where_rise_is(0, heights_.barrier)) {
            const bool is_wading =
                is_water(from) && bounds_of(regions_[from].cell).max().z() >= barrier->near[0].z() + kDeepestWading;
            if (!is_wading && is_open_at(*barrier)) {
                add(Kind::kBarrier, *barrier, kLinkInset, settings_.times.barrier_jump);
            }
        } else if (const auto drop = seam.where_rise_is(-kInfinity, 0);
                   drop && std::min(seam.rise(0), seam.rise(1)) > kGridSnap - deepest_fall_) {
            const Vec3 top = middle_of(drop->near);
            if (const Vec3 landing = middle_of(drop->far) + kFallInset * drop->across; can_fall(top, landing, to)) {
                add(Kind::kFall, *drop, kFallInset, fall_time(top.z() - landing.z()));
            }
        }
    }

    const Regions& regions_;
    const CompactTree<AreaId>& tree_;
    const formats::AasSettings& settings_;
    const formats::AasSettings::Heights& heights_;
    double deepest_fall_ = 0;
};

/// From west to east.
std::vector<Outline> outlines_of(const Layout& layout) {
    std::vector<Outline> outlines;
    for (RegionIndex region = 0; region < layout.floors.size(); ++region) {
        Outline outline{region};
        for (const auto& [plane, polygon] : layout.floors[region]) {
            outline.bounds.extend(padded(bounds_of(polygon), kJoined));
            for (std::size_t i = 0; i < polygon.size(); ++i) {
                if (const Vec3 &from = polygon[i], &to = polygon[(i + 1) % polygon.size()];
                    (to - from).head<2>().norm() > kConvex) {
                    outline.edges.push_back({from, to, upright_plane(from, to)});
                }
            }
        }
        if (!outline.edges.empty()) {
            outlines.push_back(std::move(outline));
        }
    }
    std::ranges::stable_sort(outlines, {}, [](const Outline& outline) { return outline.bounds.min().x(); });
    return outlines;
}

/// Where an AI can walk from one area to another, it needs no other way. Each walk keeps its link, since the game
/// takes an edge without one for a wall.
void drop_needless_links(std::vector<Link>& links) {
    std::ranges::stable_sort(links, {}, [](const Link& link) { return std::tuple(link.from, link.to, link.kind); });
    const auto repeats = std::ranges::unique(links, [](const Link& kept, const Link& next) {
        return kept.from == next.from && kept.to == next.to && next.kind != Kind::kWalk &&
               (kept.kind == next.kind || kept.kind == Kind::kWalk);
    });
    links.erase(repeats.begin(), repeats.end());
}

}  // namespace

std::vector<Border> borders_of(const Regions& regions, RegionIndex region) {
    std::vector<const Opening*> openings;
    openings.reserve(regions[region].openings.size());
    for (const std::uint32_t index : regions[region].openings) {
        // A merge may leave a sliver of the face that was between the two, and that face's plane now cuts the region.
        const Opening& opening = regions.opening(index);
        const auto is_crossed = [&](RegionIndex each) {
            return regions.is_crossed(each, regions.planes()[opening.plane]);
        };
        if (!opening.is_narrow && std::ranges::none_of(opening.regions, is_crossed)) {
            openings.push_back(&opening);
        }
    }
    const auto beyond = [&](const Opening* opening) { return opening->beyond(region); };
    std::ranges::sort(openings, {}, [&](const Opening* each) { return std::tuple(beyond(each), -each->area, each); });
    std::vector<Border> borders;
    for (const Opening* opening : openings) {
        if (borders.empty() || borders.back().beyond != beyond(opening)) {
            borders.push_back({beyond(opening), opening->out_of(region), centre_of(opening->polygon), opening->area});
            continue;
        }
        Border& border = borders.back();
        border.area += opening->area;
        border.middle += (centre_of(opening->polygon) - border.middle) * (opening->area / border.area);
    }
    return borders;
}

std::vector<Link> find_links(const Regions& regions, const Layout& layout, const formats::AasSettings& settings) {
    const Linker linker(regions, layout, settings);
    const std::vector<Outline> outlines = outlines_of(layout);
    std::vector<std::vector<Link>> found(outlines.size());
    for_each_index(outlines.size(), [&](std::size_t i) {
        const Outline& own = outlines[i];
        const Vec3 reach = linker.reach() * Vec3::UnitZ();
        const Box near(own.bounds.min() - reach, own.bounds.max() + reach);
        for (std::size_t j = i + 1; j < outlines.size() && outlines[j].bounds.min().x() <= near.max().x(); ++j) {
            if (near.intersects(outlines[j].bounds)) {
                linker.link_floors(own, outlines[j], found[i]);
            }
        }
        if (settings.allows_swimming && !linker.is_water(own.region)) {
            linker.link_banks(own, found[i]);
        }
    });
    std::vector<Link> links = concatenate(std::move(found));
    if (settings.allows_swimming || settings.allows_flying) {
        for (const RegionIndex region : regions.living()) {
            linker.link_spaces(region, links);
        }
    }
    drop_needless_links(links);
    return links;
}

}  // namespace bspc::aas
