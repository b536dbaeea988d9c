#include "textures/table/table.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <utility>

#include "base/parallel.hpp"
#include "textures/table/footprints.hpp"

namespace bspc {
namespace {

using bmap::kEarlyShare;

std::vector<bmap::MeshTexture> textures_of(const bmap::Map& map, const bmap::Mesh& mesh,
                                           std::span<const std::vector<Sampler>> samplers, double pixel_width) {
    std::map<std::pair<std::uint32_t, bool>, double> densities;
    for (const bmap::Surface& surface : mesh.surfaces.of(map.surfaces)) {
        for (const Sampler& sampler : samplers[surface.material]) {
            double& least = densities.try_emplace({sampler.texture, sampler.is_normal_map}, kInfinity).first->second;
            for_each_triangle(map, surface, surface.indices,
                              [&](const auto& corners) { least = std::min(least, texel_density(corners, sampler)); });
        }
    }
    std::vector<bmap::MeshTexture> textures;
    for (const auto& [use, density] : densities) {
        if (density < kInfinity) {
            textures.push_back({use.first, std::nextafter(to_finite_float(density * pixel_width), 0.0F),
                                use.second ? bmap::MeshTexture::kNormalMap : 0});
        }
    }
    return textures;
}

/// How many texels a pixel must span for the resident levels to do.
double enough_texels(const bmap::Texture& texture) {
    return std::ldexp(1, static_cast<int>(texture.streamed_levels));
}

double greatest_distance(const Box& a, const Box& b) {
    return (a.max() - b.min()).cwiseMax(b.max() - a.min()).norm();
}

/// A chunk's sources, arranged so that a distant viewer reads few of them or none.
struct Target {
    struct Entry {
        /// From further than this, the source needs no streamed level, even early.
        double range;
        TextureSource source;
    };

    Box bounds;
    /// The greatest range first.
    std::vector<Entry> entries;
};

Target target_of(const bmap::Map& map, std::span<const TextureSource> sources) {
    Target target;
    for (const TextureSource& source : sources) {
        const auto& [texture, footprint, nearest, farthest] = source.sampling;
        const double sharp = footprint > 0 ? enough_texels(map.textures[texture]) / footprint : kInfinity;
        target.entries.push_back({std::min(sharp, farthest) / kEarlyShare, source});
        target.bounds.extend(source.bounds);
    }
    std::ranges::sort(target.entries, std::greater{}, &Target::Entry::range);
    return target;
}

/// Makes rows one after another, each in a time that follows what its chunk sees and not the number of textures.
class RowMaker {
public:
    RowMaker(const bmap::Map& map, std::span<const Target> targets)
        : map_(map), targets_(targets), fewest_(map.textures.size()) {}

    std::vector<bmap::TextureNeed> row_of(std::size_t index) {
        const bmap::Chunk& chunk = map_.chunks[index];
        const Box eyes(to_vector(chunk.bounds[0]), to_vector(chunk.bounds[1]));
        // The chunk's own sources rule out most of the others' at a glance.
        look_at(targets_[index], eyes);
        for (const bmap::Range run : chunk.visible.of(map_.visible_runs)) {
            for (const Target& target : run.of(targets_)) {
                look_at(target, eyes);
            }
        }
        std::ranges::sort(seen_);
        std::vector<bmap::TextureNeed> row;
        for (const std::uint32_t texture : seen_) {
            const auto [now, early] = std::exchange(fewest_[texture], {});
            if (early < enough_texels(map_.textures[texture])) {
                row.push_back({texture, bmap::level_of(now), bmap::level_of(early)});
            }
        }
        seen_.clear();
        return row;
    }

private:
    /// The fewest texels that a pixel spans.
    struct Fewest {
        double now = kInfinity;
        double early = kInfinity;
    };

    void look_at(const Target& target, const Box& eyes) {
        if (target.entries.empty()) {
            return;
        }
        const double gap = eyes.exteriorDistance(target.bounds);
        for (const auto& [range, source] : target.entries) {
            if (range < gap) {
                break;
            }
            const auto& [texture, footprint, nearest, farthest] = source.sampling;
            Fewest& fewest = fewest_[texture];
            if (footprint * std::max(gap, nearest) >= fewest.now) {
                continue;
            }
            const double to_middle = eyes.exteriorDistance(source.middles);
            // A coarse level of detail is not drawn if every eye is too near.
            const double most_to_middle = greatest_distance(eyes, source.middles);
            if (to_middle * kEarlyShare > farthest || most_to_middle < nearest * kEarlyShare) {
                continue;
            }
            const double texels = footprint * std::max(eyes.exteriorDistance(source.bounds), nearest);
            if (fewest.early == kInfinity) {
                seen_.push_back(texture);
            }
            fewest.early = std::min(fewest.early, texels * kEarlyShare);
            if (to_middle <= farthest && most_to_middle >= nearest) {
                fewest.now = std::min(fewest.now, texels);
            }
        }
    }

    const bmap::Map& map_;
    std::span<const Target> targets_;
    /// By texture. Those that are set are in seen_.
    std::vector<Fewest> fewest_;
    std::vector<std::uint32_t> seen_;
};

}  // namespace

std::vector<std::vector<bmap::MeshTexture>> find_mesh_textures(const bmap::Map& map, const Screen& screen) {
    const std::vector<std::vector<Sampler>> samplers = find_samplers(map);
    const double pixel_width = least_pixel_width(screen);
    return map_parallel(map.meshes,
                        [&](const bmap::Mesh& mesh) { return textures_of(map, mesh, samplers, pixel_width); });
}

std::vector<std::vector<bmap::TextureNeed>> build_texture_table(const bmap::Map& map, const Screen& screen) {
    const auto sources = find_texture_sources(map, find_samplers(map), least_pixel_width(screen));
    const std::vector<Target> targets =
        map_parallel(sources, [&](const std::vector<TextureSource>& own) { return target_of(map, own); });
    std::vector<std::vector<bmap::TextureNeed>> rows(map.chunks.size());
    for_each_range(rows.size(), [&](std::size_t begin, std::size_t end) {
        RowMaker maker(map, targets);
        for (std::size_t chunk = begin; chunk < end; ++chunk) {
            rows[chunk] = maker.row_of(chunk);
        }
    });
    return rows;
}

}  // namespace bspc
