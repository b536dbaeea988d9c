#include "lighting/baking/atlas.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "formats/bmap_baked_light.hpp"

namespace bspc::baking {
namespace {

struct Packing {
    std::uint32_t width = 4;
    std::uint32_t height = 4;
    /// The column and row of each chart's first texel.
    std::vector<std::array<std::uint32_t, 2>> places;
};

/// On shelves, the tallest first. Charts need no gutters, since each holds all the texels that its triangles read.
Packing pack_charts(const Lattice& lattice) {
    const std::vector<Chart>& charts = lattice.charts;
    const auto rounded_up = [](std::uint32_t size) { return std::max((size + 3) / 4 * 4, 4U); };
    Packing packing{.places = std::vector<std::array<std::uint32_t, 2>>(charts.size())};
    packing.width = static_cast<std::uint32_t>(1.1 * std::sqrt(lattice.texels.size()));
    for (const Chart& chart : charts) {
        packing.width = std::max(packing.width, chart.width);
    }
    packing.width = std::min(rounded_up(packing.width), bmap::Bake::kLargestAtlas);
    std::vector<std::uint32_t> order(charts.size());
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::stable_sort(order, std::greater{}, [&](std::uint32_t index) { return charts[index].height; });

    struct Shelf {
        std::uint32_t column;
        std::uint32_t row;
        std::uint32_t height;
    };
    // By the width that is left. A chart that is lower than its shelf leaves a narrow shelf above itself.
    std::multimap<std::uint32_t, Shelf> shelves;
    std::uint32_t top = 0;
    for (const std::uint32_t index : order) {
        const Chart& chart = charts[index];
        auto found = shelves.lower_bound(chart.width);
        if (found == shelves.end()) {
            found = shelves.emplace(packing.width, Shelf{0, std::exchange(top, top + chart.height), chart.height});
        }
        const auto [room, shelf] = *found;
        shelves.erase(found);
        packing.places[index] = {shelf.column, shelf.row};
        if (shelf.height >= 2 * chart.height) {
            shelves.emplace(room, Shelf{shelf.column, shelf.row + chart.height, shelf.height - chart.height});
        }
        shelves.emplace(room - chart.width, Shelf{shelf.column + chart.width, shelf.row,
                                                  shelf.height >= 2 * chart.height ? chart.height : shelf.height});
    }
    packing.height = rounded_up(top);
    if (packing.height > bmap::Bake::kLargestAtlas) {
        throw CannotBake(
            fmt::format("the lightmaps do not fit in {0} x {0} texels; give worldspawn a larger "
                        "'lightmap_texel', or give --light none",
                        bmap::Bake::kLargestAtlas));
    }
    return packing;
}

std::array<std::uint8_t, 3> pack_direction(const FinalLight& light) {
    constexpr float kLongest = 127.0F / 32;
    const Vec3f direction = light.gradient / std::max({brightness_of(light.direct + light.bounced),
                                                       light.gradient.norm() / kLongest, 1e-9F});
    const auto part = [&](int i) {
        return static_cast<std::uint8_t>(std::abs(direction[i]) <= 4 ? std::lround(128 + 32 * direction[i]) : 128);
    };
    return {part(0), part(1), part(2)};
}

std::optional<LightmappedSurface> copy_vertices(const BakeScene& scene, const Receiver& receiver,
                                                const Lattice& lattice, const Packing& packing) {
    LightmappedSurface copies{receiver.surface};
    // A vertex that only a tile's coarser levels use is in the chart of all its triangles.
    std::vector<std::uint32_t> chart_of(receiver.vertices.count, kNoIndex);
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> copy_of;
    for (const std::uint32_t triangle : receiver.triangles.indices()) {
        const std::uint32_t chart = lattice.chart_of[triangle];
        for (const std::uint32_t corner : scene.lit.triangles[triangle].corners) {
            const std::uint32_t vertex = corner - receiver.vertices.first;
            std::size_t index = vertex;
            chart_of[vertex] = chart_of[vertex] == kNoIndex ? chart : chart_of[vertex];
            if (chart_of[vertex] != chart) {
                const auto [entry, is_new] = copy_of.try_emplace({vertex, chart}, chart_of.size());
                if (is_new) {
                    copies.originals.push_back(vertex);
                    chart_of.push_back(chart);
                }
                index = entry->second;
            }
            copies.indices.push_back(static_cast<std::uint16_t>(index));
        }
        if (receiver.is_inside_out) {
            std::swap(copies.indices.back(), copies.indices[copies.indices.size() - 2]);
        }
    }
    if (chart_of.size() > kMostSurfaceVertices) {
        return std::nullopt;
    }
    for (std::size_t index = 0; index < chart_of.size(); ++index) {
        const std::size_t vertex =
            index < receiver.vertices.count ? index : copies.originals[index - receiver.vertices.count];
        const std::uint32_t chart =
            chart_of[index] != kNoIndex ? chart_of[index] : lattice.chart_of[receiver.triangles.first];
        const Vec2f place =
            lattice.charts[chart].place_of(scene.lit.vertices[receiver.vertices.first + vertex].position);
        const auto [column, row] = packing.places[chart];
        copies.coordinates.push_back(
            {(static_cast<float>(column) + 0.5F + place.x()) / static_cast<float>(packing.width),
             (static_cast<float>(row) + 0.5F + place.y()) / static_cast<float>(packing.height)});
    }
    return copies;
}

}  // namespace

bmap::PackedLight pack(const Color& light) {
    return bmap::pack_light({light[0], light[1], light[2]});
}

BakeResult make_atlas(const BakeScene& scene, const Lattice& lattice, std::span<const FinalLight> lights,
                      std::span<const bmap::StyledTexel> styled) {
    const Packing packing = pack_charts(lattice);
    const std::size_t size = std::size_t{packing.width} * packing.height;
    BakeResult result{.luxels = lights.size()};
    bmap::BakedLight& atlas = result.light;
    atlas.bakes.push_back({.gamma = scene.lights.model.gamma,
                           .ceiling = scene.lights.model.ceiling,
                           .width = packing.width,
                           .height = packing.height});
    atlas.direct.resize(size);
    atlas.bounced.resize(size);
    atlas.live.resize(scene.lights.volumes.empty() ? 0 : size);
    atlas.directions.resize(size, {128, 128, 128});
    std::vector<std::vector<bmap::StyledTexel>> styled_by_chart(lattice.charts.size());
    for_each_index(lattice.charts.size(), [&](std::size_t index) {
        const Chart& chart = lattice.charts[index];
        const auto [left, bottom] = packing.places[index];
        for (std::size_t row = 0; row < chart.height; ++row) {
            for (std::size_t column = 0; column < chart.width; ++column) {
                const std::uint32_t luxel = lattice.texels[chart.first + row * chart.width + column];
                const FinalLight& light = lights[luxel];
                const std::size_t texel = (bottom + row) * packing.width + left + column;
                atlas.direct[texel] = pack(light.direct);
                atlas.bounced[texel] = pack(light.bounced);
                atlas.directions[texel] = pack_direction(light);
                if (!atlas.live.empty()) {
                    atlas.live[texel] = pack(light.live);
                }
                for (const bmap::StyledTexel& each :
                     std::ranges::equal_range(styled, luxel, {}, &bmap::StyledTexel::texel)) {
                    styled_by_chart[index].push_back({static_cast<std::uint32_t>(texel), each.style, each.light});
                }
            }
        }
    });
    std::ranges::copy(styled_by_chart | std::views::join, std::back_inserter(atlas.styled_texels));
    std::ranges::stable_sort(atlas.styled_texels, {}, &bmap::StyledTexel::texel);
    for (auto& copies : map_parallel(scene.receivers, [&](const Receiver& receiver) {
             return copy_vertices(scene, receiver, lattice, packing);
         })) {
        if (copies) {
            result.surfaces.push_back(std::move(*copies));
        }
    }
    return result;
}

}  // namespace bspc::baking
