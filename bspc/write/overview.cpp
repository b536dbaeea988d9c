#include "write/overview.hpp"

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "decl/maths.hpp"
#include "geometry/ray.hpp"
#include "write/canvas.hpp"

namespace bspc {
namespace {

using formats::Rgba;

constexpr double kLongerSide = 1400;
constexpr double kMargin = 40;
constexpr Rgba kBackground{24, 24, 28, 255};
constexpr Rgba kWhite{255, 255, 255, 255};
constexpr Rgba kOrange{255, 160, 0, 255};
constexpr Rgba kRed{255, 32, 32, 255};
/// A space lower than this is a crack or a ledge, and shows only where there is nothing else.
constexpr double kHeadroom = 32;
/// A floor that rises by more than this from one pixel to the next is outlined.
constexpr double kStep = 20;

/// A stretch of a vertical line that lies in one area.
struct Span {
    std::optional<AreaId> area;
    double bottom = 0;
    double top = 0;
};

/// From the bottom up.
void spans_at(const AreaTree& tree, const Vec2& point, const Box& bounds, std::vector<Span>& spans) {
    spans.clear();
    const Ray ray{{point.x(), point.y(), 0}, Vec3::UnitZ(), bounds.min().z(), bounds.max().z()};
    const auto node_at = [&](AreaTree::Link link) -> const AreaTree::Node& { return tree.nodes[link]; };
    cast_ray(ray, tree.root, node_at, [&](AreaTree::Link leaf, double bottom, double top) {
        const std::optional<AreaId> area = AreaTree::id_in(leaf);
        if (!spans.empty() && spans.back().area == area && bottom - spans.back().top < 1) {
            spans.back().top = top;
        } else if (area) {
            spans.push_back({area, bottom, top});
        }
        return true;
    });
}

/// A coarse look at the whole map.
struct Extent {
    Box box;
    std::vector<int> footprints;

    Extent(const AreaTree& tree, const Box& bounds) : footprints(tree.area_count) {
        const OverviewFrame view(bounds, 2 * OverviewFrame::kLeastSide, 0);
        std::vector<Span> spans;
        for (int i = 0; i < view.size.prod(); ++i) {
            const Vec2 point = view.point(i % view.size.x(), i / view.size.x());
            spans_at(tree, point, bounds, spans);
            for (const Span& span : spans) {
                ++footprints[*span.area];
                box.extend(padded(Box(Vec3(point.x(), point.y(), span.bottom)), 1 / view.scale));
            }
        }
        box = box.isEmpty() ? bounds : box;
    }
};

/// Greens, blues and violets, which leaves the warm colours to the faults.
Rgba colour_of(AreaId area, double light) {
    constexpr std::array<std::array<double, 3>, 12> kPalette{{{78, 141, 207},
                                                              {96, 178, 104},
                                                              {160, 118, 206},
                                                              {72, 186, 186},
                                                              {178, 184, 92},
                                                              {204, 128, 184},
                                                              {112, 116, 220},
                                                              {60, 150, 124},
                                                              {140, 184, 222},
                                                              {150, 206, 150},
                                                              {128, 140, 160},
                                                              {190, 168, 226}}};
    const auto channel = [&](std::size_t i) {
        return static_cast<std::uint8_t>(kPalette[static_cast<std::size_t>(area) % kPalette.size()][i] * light);
    };
    return {channel(0), channel(1), channel(2), 255};
}

/// What shows at each pixel.
std::vector<Span> floors_of(const AreaTree& tree, const Box& bounds, const Extent& extent, const OverviewFrame& view) {
    std::vector<Span> floors(view.size.prod());
    for_each_index(view.size.y(), [&](std::size_t y) {
        std::vector<Span> spans;
        for (int x = 0; x < view.size.x(); ++x) {
            spans_at(tree, view.point(x, static_cast<int>(y)), bounds, spans);
            if (!spans.empty()) {
                floors[y * view.size.x() + x] = std::ranges::min(spans, {}, [&](const Span& span) {
                    return std::pair{span.top - span.bottom < kHeadroom, extent.footprints[*span.area]};
                });
            }
        }
    });
    return floors;
}

void paint_floors(formats::Image& image, std::span<const Span> floors, const Box& range) {
    const auto stands_out = [&](std::size_t a, std::size_t b) {
        return floors[a].area != floors[b].area || std::abs(floors[a].bottom - floors[b].bottom) > kStep;
    };
    for (std::size_t i = image.width; i < floors.size(); ++i) {
        if (floors[i].area) {
            const double height = std::clamp((floors[i].bottom - range.min().z()) / range.sizes().z(), 0.0, 1.0);
            const bool is_edge = stands_out(i, i - 1) || stands_out(i, i - image.width);
            image.pixels[i] = colour_of(*floors[i].area, (0.7 + 0.3 * height) * (is_edge ? 0.6 : 1));
        }
    }
}

/// Each at the pixel of the area that is nearest to the middle of what shows of it.
void number_areas(formats::Image& image, std::span<const Span> floors, int area_count) {
    constexpr double kLeastPixels = 200;
    const auto position = [&](std::size_t i) {
        const std::size_t row = i / image.width;
        return Vec2(static_cast<double>(i % image.width), static_cast<double>(row));
    };
    std::vector<Vec3> sums(area_count, Vec3::Zero());
    for (std::size_t i = 0; i < floors.size(); ++i) {
        if (floors[i].area) {
            sums[*floors[i].area] += position(i).homogeneous();
        }
    }
    std::vector<std::pair<double, std::size_t>> best(area_count, {kInfinity, 0});
    for (std::size_t i = 0; i < floors.size(); ++i) {
        if (const std::optional<AreaId> area = floors[i].area) {
            best[*area] = std::min(best[*area], {(position(i) - sums[*area].hnormalized()).squaredNorm(), i});
        }
    }
    for (int area = 0; area < area_count; ++area) {
        if (sums[area].z() >= kLeastPixels) {
            draw_number(image, position(best[area].second), area, kWhite);
        }
    }
}

void draw_path(formats::Image& image, const OverviewFrame& view, std::span<const Vec3> path, const Rgba& colour) {
    for (std::size_t i = 1; i < path.size(); ++i) {
        draw_line(image, view.pixel(path[i - 1]), view.pixel(path[i]), 2.5, colour);
    }
}

void draw_outlines(formats::Image& image, const OverviewFrame& view, std::span<const Polygon> polygons) {
    for (Polygon outline : polygons) {
        outline.push_back(outline.front());
        draw_path(image, view, outline, kWhite);
    }
}

void draw_trails(formats::Image& image, const OverviewFrame& view, std::span<const Trail> trails) {
    // The world's leaks come first in the list, and go on top.
    auto leak_number = std::ranges::count(trails, Trail::Kind::leak, &Trail::kind);
    for (std::size_t i = trails.size(); i-- > 0;) {
        const Trail& trail = trails[i];
        const bool is_leak = trail.kind == Trail::Kind::leak;
        const Vec2 spot = view.pixel(trail.position);
        draw_path(image, view, trail.points, is_leak ? kRed : kOrange);
        draw_line(image, spot, spot, 14, kBackground);
        draw_line(image, spot, spot, 10, is_leak ? kRed : kOrange);
        if (is_leak) {
            draw_number(image, spot + Vec2(14, -14), static_cast<unsigned>(leak_number--), kRed);
        }
    }
}

/// The floors that no AI can get to are grey, and lie under the others, since most of them are roofs.
void paint_islands(formats::Image& image, const OverviewFrame& view, FloorPlan plan) {
    std::ranges::stable_sort(plan.floors, {}, [](const FloorPlan::Floor& floor) {
        return std::pair{floor.island != 0, bounds_of(floor.polygon).max().z()};
    });
    const Box range = bounds_of_all(plan.floors, [](const auto& floor) { return bounds_of(floor.polygon); });
    for (const auto& [polygon, island] : plan.floors) {
        std::vector<Vec2> corners(polygon.size());
        std::ranges::transform(polygon, corners.begin(), [&](const Vec3& corner) { return view.pixel(corner); });
        const double height = (centre_of(polygon).z() - range.min().z()) / std::max(range.sizes().z(), 1.0);
        const auto grey = static_cast<std::uint8_t>(56 + 40 * height);
        fill_convex(image, corners,
                    island == 0 ? Rgba{grey, grey, grey, 255} : colour_of(AreaId{island - 1}, 0.6 + 0.4 * height));
    }
    draw_number(image, Vec2::Constant(kMargin / 2), static_cast<unsigned>(plan.width), kWhite);
}

void draw_scale(formats::Image& image, const OverviewFrame& view) {
    const double units = maths::exp2(std::max(std::ilogb(OverviewFrame::kLeastSide / 2 / view.scale), 0));
    const Vec2 start(kMargin, image.height - kMargin / 3);
    draw_line(image, start, start + Vec2(units * view.scale, 0), 2, kWhite);
    draw_number(image, start + Vec2(units * view.scale + 28, 0), static_cast<unsigned>(units), kWhite);
}

}  // namespace

bool is_overview(const formats::Image& image) {
    return image.at(0, 0) == kBackground && image.at(image.width - 1, 0) == kBackground;
}

formats::Image draw_overview(const Plan& plan, const Relief& relief) {
    const AreaTree& tree = plan.areas;
    const Extent extent(tree, plan.bounds);
    Box shown = extent.box;
    for (const Trail& trail : plan.trails) {
        for (const Vec3& point : trail.points) {
            shown.extend(Vec3(point.array().max(-kWorldExtent).min(kWorldExtent)));
        }
    }
    const OverviewFrame view(shown, kLongerSide, kMargin);
    const formats::Image blank{static_cast<std::uint32_t>(view.size.x()), static_cast<std::uint32_t>(view.size.y()),
                               std::vector<Rgba>(view.size.prod(), kBackground)};
    formats::Image image = blank;
    const std::vector<Span> floors = floors_of(tree, plan.bounds, extent, view);
    paint_floors(image, floors, extent.box);
    // A building's rooms show in place of the ground under them.
    paint_relief(image, view, relief, [&](std::size_t pixel, double height) {
        const auto& [area, bottom, top] = floors[pixel];
        return area && bottom <= height && height <= top && relief.grounds->of_area[*area] >= 0;
    });
    draw_settlement(image, view, relief);
    draw_outlines(image, view, plan.portals);
    // The areas of a map that leaks have no numbers in any output.
    if (!plan.leaks) {
        number_areas(image, floors, tree.area_count);
    }
    draw_trails(image, view, plan.trails);
    draw_scale(image, view);
    for (const FloorPlan& floor_plan : plan.floor_plans) {
        formats::Image panel = blank;
        paint_islands(panel, view, floor_plan);
        draw_trails(panel, view, plan.trails);
        image.pixels.insert(image.pixels.end(), panel.pixels.begin(), panel.pixels.end());
        image.height += panel.height;
    }
    return image;
}

}  // namespace bspc
