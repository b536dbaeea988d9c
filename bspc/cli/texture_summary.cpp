#include "cli/texture_summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <ostream>

#include "cli/report/formats.hpp"
#include "decl/text.hpp"
#include "formats/bmap_sampling.hpp"
#include "formats/bmap_space.hpp"
#include "formats/bmap_textures.hpp"
#include "jobs/busy_chunks.hpp"

namespace bspc::cli {
namespace {

constexpr std::array kFormatNames{"rgba8", "bc1", "bc3", "bc5", "rgb9e5"};

struct Summary {
    /// By texture: so many of its finest levels are never needed.
    std::vector<std::uint32_t> unneeded_levels;
    std::uint64_t whole = 0;
    std::uint64_t always_resident = 0;
    std::uint64_t unneeded = 0;
    /// Of the chunks' rows, with the levels that are always resident.
    std::uint64_t mean = 0;
    std::uint64_t worst = 0;
    BusyChunk worst_chunk;
};

/// Those of the objects that are there for the game to move or to add, and so may come as near as can be.
std::vector<bmap::Sampling> loose_samplings(const bmap::Map& map) {
    std::vector<bool> is_scenery(map.objects.size());
    for (const bmap::Instance& instance : std::span(map.instances).first(map.pools.back().instances.first)) {
        is_scenery[map.variants[instance.variant].object] = true;
    }
    std::vector<bmap::Sampling> samplings;
    for (std::size_t index = 0; index < map.objects.size(); ++index) {
        if (const bmap::Object& object = map.objects[index]; !is_scenery[index]) {
            const bmap::Placement largest = bmap::scaled({}, object.scale[1]);
            bmap::add_samplings(map, object, bmap::greatest_stretch(largest.axes),
                                bmap::PlacedBox(object.bounds, largest).radius(), samplings);
        }
    }
    return samplings;
}

Summary summarize(const bmap::Map& map) {
    Summary summary;
    for (const bmap::Texture& texture : map.textures) {
        summary.unneeded_levels.push_back(texture.streamed_levels);
        summary.whole += bmap::bytes_from(texture, 0);
        summary.always_resident += bmap::bytes_from(texture, texture.streamed_levels);
    }
    // Returns the bytes of the streamed levels that this takes.
    const auto need = [&](std::uint32_t index, float level) {
        const bmap::Texture& texture = map.textures[index];
        const std::uint32_t finest = bmap::level_to_hold(texture, level);
        summary.unneeded_levels[index] = std::min(summary.unneeded_levels[index], finest);
        return bmap::bytes_from(texture, finest) - bmap::bytes_from(texture, texture.streamed_levels);
    };
    for (std::uint32_t index = 0; index < map.chunks.size(); ++index) {
        const bmap::Chunk& chunk = map.chunks[index];
        std::uint64_t bytes = summary.always_resident;
        for (const bmap::TextureNeed& entry : chunk.texture_needs.of(map.texture_needs)) {
            bytes += need(entry.texture, entry.level);
        }
        summary.mean += bytes;
        if (index == 0 || bytes > summary.worst) {
            summary.worst = bytes;
            summary.worst_chunk = {index, chunk.area, chunk.point};
        }
    }
    summary.mean /= map.chunks.size();
    for (const bmap::Sampling& sampling : loose_samplings(map)) {
        need(sampling.texture, bmap::level_of(sampling.footprint * sampling.nearest));
    }
    summary.unneeded = summary.whole;
    for (std::size_t index = 0; index < map.textures.size(); ++index) {
        summary.unneeded -= bmap::bytes_from(map.textures[index], summary.unneeded_levels[index]);
    }
    return summary;
}

const char* format_of(const bmap::Texture& texture) {
    return kFormatNames.at(static_cast<std::size_t>(texture.format));
}

bool is_placeholder(const bmap::Texture& texture) {
    return (texture.flags & bmap::Texture::kPlaceholder) != 0;
}

std::string remark_on(const bmap::Texture& texture, std::uint32_t unneeded_levels) {
    if (unneeded_levels > 0) {
        const bmap::LevelSize size = bmap::level_size(texture, unneeded_levels);
        return fmt::format(" (never needed above {} x {})", size.width, size.height);
    }
    return is_placeholder(texture) ? " (placeholder)" : "";
}

}  // namespace

void add_texture_summary(const bmap::Map& map, Json& json) {
    const Summary summary = summarize(map);
    json["texture_memory"] = {{"whole", summary.whole},
                              {"always_resident", summary.always_resident},
                              {"never_needed", summary.unneeded},
                              {"mean", summary.mean},
                              {"worst", summary.worst},
                              {"worst_chunk", summary.worst_chunk.chunk},
                              {"worst_position", rounded_position(summary.worst_chunk)}};
    Json list = Json::array();
    for (const bmap::Texture& texture : map.textures) {
        list.push_back({{"name", decl::to_utf8(map.text(texture.name))},
                        {"width", texture.width},
                        {"height", texture.height},
                        {"faces", texture.faces},
                        {"format", format_of(texture)},
                        {"bytes", bmap::bytes_from(texture, 0)},
                        {"placeholder", is_placeholder(texture)},
                        {"levels_never_needed", summary.unneeded_levels[list.size()]}});
    }
    json["texture_list"] = std::move(list);
}

void print_texture_summary(const bmap::Map& map, std::ostream& out) {
    if (map.textures.empty()) {
        return;
    }
    const Summary summary = summarize(map);
    std::vector<std::size_t> order(map.textures.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{},
                             [&](std::size_t index) { return bmap::bytes_from(map.textures[index], 0); });
    out << "\nThe textures, with the bytes of all their levels:\n";
    for (const std::size_t index : order) {
        const bmap::Texture& texture = map.textures[index];
        const std::string size =
            fmt::format("{} x {}{}", texture.width, texture.height, texture.faces == 6 ? " x 6" : "");
        out << fmt::format("{:>10}  {:<16}{:<7}{}{}\n", bmap::bytes_from(texture, 0), size, format_of(texture),
                           printable(map.text(texture.name)), remark_on(texture, summary.unneeded_levels[index]));
    }
    const auto [x, y, z] = rounded_position(summary.worst_chunk);
    out << "\nBytes of textures:\n"
        << fmt::format("{:>10} in all\n", summary.whole)
        << fmt::format("{:>10} resident in the worst chunk, {}, at ({} {} {})\n", summary.worst,
                       summary.worst_chunk.chunk, x, y, z)
        << fmt::format("{:>10} resident in the mean chunk\n", summary.mean)
        << fmt::format("{:>10} always resident\n", summary.always_resident)
        << fmt::format("{:>10} in levels that no chunk needs\n", summary.unneeded);
}

}  // namespace bspc::cli
