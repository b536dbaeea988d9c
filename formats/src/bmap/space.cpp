#include <algorithm>
#include <bit>
#include <cmath>
#include <memory_resource>

#include "formats/bmap_space.hpp"

namespace bmap {
namespace {

double distance(const Plane& plane, const Point& point) {
    return plane[0] * point[0] + plane[1] * point[1] + plane[2] * point[2] + plane[3];
}

void add_chunks_within(const Map& map, const PlacedBox& box, double margin, std::vector<std::uint32_t>& chunks) {
    const Point half_size = box.half_size();
    const auto overlaps = [&](const Chunk& chunk) {
        const auto along = [&](std::size_t i) {
            return box.centre[i] - half_size[i] - margin <= chunk.bounds[1][i] &&
                   box.centre[i] + half_size[i] + margin >= chunk.bounds[0][i];
        };
        return along(0) && along(1) && along(2);
    };
    // Games call this every frame. Only a box that lies across more nested planes than this needs the heap.
    std::array<std::int32_t, 1024> buffer;
    std::pmr::monotonic_buffer_resource memory(buffer.data(), sizeof buffer);
    std::pmr::vector<std::int32_t> pending(&memory);
    pending.reserve(buffer.size());
    pending.push_back(0);
    while (!pending.empty()) {
        std::int32_t link = pending.back();
        pending.pop_back();
        while (link >= 0) {
            const auto& [plane, children] = map.nodes[link];
            const double height = distance(plane, box.centre);
            if (std::abs(height) <= box.reach({plane[0], plane[1], plane[2]}) + margin) {
                pending.push_back(children[height > 0 ? 1 : 0]);
            }
            link = children[height > 0 ? 0 : 1];
        }
        if (const std::int32_t chunk = map.leaves[-1 - link].chunk;
            chunk >= 0 && (chunks.empty() || chunks.back() != static_cast<std::uint32_t>(chunk)) &&
            overlaps(map.chunks[chunk])) {
            chunks.push_back(chunk);
        }
    }
}

}  // namespace

Leaf locate(const Map& map, const Point& point) {
    std::int32_t link = 0;
    while (link >= 0) {
        const Node& node = map.nodes[link];
        link = node.children[distance(node.plane, point) > 0 ? 0 : 1];
    }
    return map.leaves[-1 - link];
}

std::optional<GroundPoint> ground_at(const Terrain& terrain, std::span<const float> heights, double x, double y) {
    const double across = (x - terrain.origin[0]) / terrain.cell_size[0];
    const double along = (y - terrain.origin[1]) / terrain.cell_size[1];
    const bool is_over_it = across >= 0 && across <= terrain.cells[0] && along >= 0 && along <= terrain.cells[1];
    if (!is_over_it) {
        return std::nullopt;
    }
    const std::uint32_t column = std::min(static_cast<std::uint32_t>(across), terrain.cells[0] - 1);
    const std::uint32_t row = std::min(static_cast<std::uint32_t>(along), terrain.cells[1] - 1);
    const auto corner = [&](std::size_t i, std::size_t j) -> double {
        return heights[(row + j) * (terrain.cells[0] + 1) + column + i];
    };
    const double u = across - column;
    const double v = along - row;
    // The corner at the right angle of the triangle that holds the point.
    const bool is_rising = (column + row) % 2 == 0;
    const std::size_t i = (is_rising ? u > v : u + v > 1) ? 1 : 0;
    const std::size_t j = is_rising ? 1 - i : i;
    const double rise_x = corner(1, j) - corner(0, j);
    const double rise_y = corner(i, 1) - corner(i, 0);
    const Point up{-rise_x / terrain.cell_size[0], -rise_y / terrain.cell_size[1], 1};
    const double length = std::sqrt(up[0] * up[0] + up[1] * up[1] + 1);
    return GroundPoint{terrain.origin[2] + corner(i, j) + rise_x * (u - static_cast<double>(i)) +
                           rise_y * (v - static_cast<double>(j)),
                       {up[0] / length, up[1] / length, 1 / length}};
}

Vector draw_scale(const std::array<Vector, 2>& range, const Point& origin) {
    // SplitMix64's mixing, of the nearest whole units, so that a stored position draws what the written one did.
    std::uint64_t state = 0;
    for (const double coordinate : origin) {
        state += std::bit_cast<std::uint64_t>(std::floor(coordinate + 0.45) + 0.0) + 0x9E3779B97F4A7C15U;
        state = (state ^ state >> 30U) * 0xBF58476D1CE4E5B9U;
        state = (state ^ state >> 27U) * 0x94D049BB133111EBU;
        state ^= state >> 31U;
    }
    const float draw = static_cast<float>(state >> 40U) / 0x1p24F;
    const auto along = [&](std::size_t i) { return range[0][i] + draw * (range[1][i] - range[0][i]); };
    return {along(0), along(1), along(2)};
}

Placement scaled(Placement placement, const Vector& scale) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        for (float& component : placement.axes[axis]) {
            component *= scale[axis];
        }
    }
    return placement;
}

PlacedBox::PlacedBox(const std::array<Vector, 2>& bounds, const Placement& placement) : centre(placement.origin) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const double low = bounds[0][axis];
        const double high = bounds[1][axis];
        for (std::size_t i = 0; i < 3; ++i) {
            centre[i] += (low + high) / 2 * placement.axes[axis][i];
            half_axes[axis][i] = (high - low) / 2 * placement.axes[axis][i];
        }
    }
}

double PlacedBox::reach(const Point& direction) const {
    double sum = 0;
    for (const Point& axis : half_axes) {
        sum += std::abs(axis[0] * direction[0] + axis[1] * direction[1] + axis[2] * direction[2]);
    }
    return sum;
}

Point PlacedBox::half_size() const {
    return {reach({1, 0, 0}), reach({0, 1, 0}), reach({0, 0, 1})};
}

double PlacedBox::radius() const {
    double most = 0;
    for (const auto& [y, z] : {std::pair{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}) {
        double squared = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            const double corner = half_axes[0][i] + y * half_axes[1][i] + z * half_axes[2][i];
            squared += corner * corner;
        }
        most = std::max(most, squared);
    }
    return std::sqrt(most);
}

std::uint32_t find_chunks(const Map& map, const PlacedBox& box, std::vector<std::uint32_t>& chunks) {
    // The first margin covers the rounding of a stored position, and the last is more than the width of any world.
    chunks.clear();
    for (int power = -4; power <= 20 && chunks.empty(); power += 3) {
        add_chunks_within(map, box, std::ldexp(1, power), chunks);
    }
    std::ranges::sort(chunks);
    chunks.erase(std::unique(chunks.begin(), chunks.end()), chunks.end());
    if (chunks.empty()) {
        chunks.push_back(0);
    }
    const std::int32_t home = chunks.size() == 1 ? -1 : locate(map, box.centre).chunk;
    return home >= 0 ? static_cast<std::uint32_t>(home) : chunks.front();
}

}  // namespace bmap
