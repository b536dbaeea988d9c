#include <vector>

#include "formats/bmap_baked_light.hpp"
#include "formats/bmap_space.hpp"

namespace bmap {
namespace {

/// The weight of a probe that only something other than a sealing brush may hide. It counts where no other does.
constexpr float kDoubtfulWeight = 1e-6F;
/// So that a probe still counts when the point is level with the next nodes, and those have none in sight.
constexpr float kLeastShare = 1.0F / 32;

bool crosses_solid(const Map& map, const Point& from, const Point& to) {
    struct Part {
        std::int32_t link;
        double start;
        double end;
    };
    std::vector<Part> pending;
    for (Part part{0, 0, 1};;) {
        while (part.link >= 0) {
            const auto& [plane, children] = map.nodes[part.link];
            const auto height = [&](const Point& p) {
                return plane[0] * p[0] + plane[1] * p[1] + plane[2] * p[2] + plane[3];
            };
            const double base = height(from);
            const double rise = height(to) - base;
            const bool starts_in_front = base + rise * part.start > 0;
            if (starts_in_front != (base + rise * part.end > 0)) {
                const double middle = std::clamp(-base / rise, part.start, part.end);
                pending.push_back({children[starts_in_front ? 1 : 0], middle, part.end});
                part.end = middle;
            }
            part.link = children[starts_in_front ? 0 : 1];
        }
        if (part.end > part.start && map.leaves[-1 - part.link].area < 0) {
            return true;
        }
        if (pending.empty()) {
            return false;
        }
        part = pending.back();
        pending.pop_back();
    }
}

bool is_within_clearance(const Probe& probe, const Point& place, const Point& point) {
    const auto is_clear = [&](std::size_t axis) {
        const double offset = point[axis] - place[axis];
        return std::abs(offset) <= probe.clearance[2 * axis + (offset < 0 ? 1 : 0)];
    };
    return is_clear(0) && is_clear(1) && is_clear(2);
}

/// The point, or if it is in a wall, one in open space that is about the nearest.
std::optional<Point> open_point_near(const Map& map, const Point& point, double furthest) {
    if (locate(map, point).area >= 0) {
        return point;
    }
    for (int halvings = 7; halvings >= 0; --halvings) {
        for (const std::size_t side : {4, 0, 1, 2, 3, 5}) {
            Point moved = point;
            moved[side / 2] += std::ldexp(side % 2 == 0 ? furthest : -furthest, -halvings);
            if (locate(map, moved).area >= 0) {
                return moved;
            }
        }
    }
    return std::nullopt;
}

class ProbeBlend {
public:
    ProbeBlend(const Map& map, StyleBrightnesses brightnesses) : map_(map), brightnesses_(brightnesses) {}

    /// It is one of the map's.
    void add(const Probe& probe, float weight) {
        const BakedLight& baked = map_.baked_light;
        const auto index = static_cast<std::uint32_t>(&probe - baked.probes.data());
        for (const StyledProbe& each : std::ranges::equal_range(baked.styled_probes, index, {}, &StyledProbe::probe)) {
            add_cube(sum_.direct, each.light, weight * brightness_of_style(map_, brightnesses_, each.style));
        }
        add_cube(sum_.direct, probe.direct, weight);
        add_cube(sum_.bounced, probe.bounced, weight);
        add_cube(sum_.live, probe.live, weight);
        weight_ += weight;
    }

    std::optional<ProbeLight> mean() {
        if (weight_ == 0) {
            return std::nullopt;
        }
        for (AmbientCube* cube : {&sum_.direct, &sum_.bounced, &sum_.live}) {
            for (Rgb& side : *cube) {
                side = {side[0] / weight_, side[1] / weight_, side[2] / weight_};
            }
        }
        return sum_;
    }

private:
    static void add_cube(AmbientCube& sum, const std::array<PackedLight, 6>& cube, float weight) {
        for (std::size_t side = 0; side < cube.size(); ++side) {
            const Rgb light = unpack_light(cube[side]);
            for (std::size_t channel = 0; channel < light.size(); ++channel) {
                sum[side][channel] += weight * light[channel];
            }
        }
    }

    const Map& map_;
    StyleBrightnesses brightnesses_;
    ProbeLight sum_;
    float weight_ = 0;
};

}  // namespace

Point place_of(const Bake& bake, const Probe& probe) {
    Point place{};
    std::uint32_t rest = probe.node;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        place[axis] =
            bake.probe_origin[axis] + double{bake.probe_spacing} * (rest % bake.probe_nodes[axis]) + probe.offset[axis];
        rest /= bake.probe_nodes[axis];
    }
    return place;
}

bool is_in_sight(const Map& map, const Probe& probe, const Point& place, const Point& point) {
    return is_within_clearance(probe, place, point) && !crosses_solid(map, place, point);
}

std::optional<ProbeLight> sample_probes(const Map& map, const Point& point, StyleBrightnesses brightnesses) {
    const std::vector<Probe>& probes = map.baked_light.probes;
    if (probes.empty() || !std::isfinite(point[0] + point[1] + point[2])) {
        return std::nullopt;
    }
    const Bake& bake = *bake_of(map);
    const std::optional<Point> open = open_point_near(map, point, bake.probe_spacing);
    if (!open) {
        return std::nullopt;
    }
    ProbeBlend blend(map, brightnesses);
    for (std::uint32_t corner = 0; corner < 8; ++corner) {
        std::uint32_t node = 0;
        float weight = 1;
        for (std::size_t axis = 3; axis-- > 0;) {
            const double last = bake.probe_nodes[axis] - 1;
            const double along = std::clamp(((*open)[axis] - bake.probe_origin[axis]) / bake.probe_spacing, 0.0, last);
            const double index = std::min(std::floor(along), last - 1) + (corner >> axis & 1U);
            node = node * bake.probe_nodes[axis] + static_cast<std::uint32_t>(index);
            weight *= std::max(static_cast<float>(1 - std::abs(along - index)), kLeastShare);
        }
        for (const Probe& probe : std::ranges::equal_range(probes, node, {}, &Probe::node)) {
            if (const Point place = place_of(bake, probe); !crosses_solid(map, place, *open)) {
                blend.add(probe, is_within_clearance(probe, place, *open) ? weight : weight * kDoubtfulWeight);
            }
        }
    }
    return blend.mean();
}

}  // namespace bmap
