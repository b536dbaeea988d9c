#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ostream>
#include <utility>

#include "cli/bmap_operand.hpp"
#include "cli/provenance_summary.hpp"
#include "cli/texture_summary.hpp"
#include "formats/bmap_baked_light.hpp"
#include "jobs/busy_chunks.hpp"

namespace bspc::cli {
namespace {

using Counts = std::vector<std::pair<std::string, std::size_t>>;

Counts counts_of(const bmap::Map& map) {
    std::size_t world_indices = 0;
    for (const bmap::Area& area : map.areas) {
        for (const bmap::Surface& surface : area.surfaces.of(map.surfaces)) {
            world_indices += surface.indices.count;
        }
    }
    std::size_t visible_pairs = 0;
    for (const bmap::Range run : map.visible_runs) {
        visible_pairs += run.count;
    }
    return {
        {"areas", map.areas.size()},
        {"portals", map.portals.size()},
        {"chunks", map.chunks.size()},
        {"clusters", map.clusters.size()},
        {"visible_pairs", visible_pairs},
        {"nodes", map.nodes.size()},
        {"surfaces", map.surfaces.size()},
        {"vertices", map.vertices.size()},
        {"triangles", map.indices.size() / 3},
        {"world_triangles", world_indices / 3},
        {"materials", map.materials.size()},
        {"textures", map.textures.size()},
        {"placeholder_textures", std::ranges::count_if(map.textures,
                                                       [](const bmap::Texture& texture) {
                                                           return (texture.flags & bmap::Texture::kPlaceholder) != 0;
                                                       })},
        {"tables", map.tables.size()},
        {"entities", map.entities.size()},
        {"meshes", map.meshes.size()},
        {"placeholder_meshes",
         std::ranges::count_if(map.meshes,
                               [](const bmap::Mesh& mesh) { return (mesh.flags & bmap::Mesh::kPlaceholder) != 0; })},
        {"objects", map.objects.size()},
        {"instances", map.instances.size()},
        {"mobile_instances", map.pools.back().instances.count},
        {"skeletons", map.animation.skeletons.size()},
        {"clips", map.animation.clips.size()},
        {"navigation_meshes", map.navigation.meshes.size()},
        {"navigation_polygons", map.navigation.polygons.size()},
        {"towns", map.settlement.towns.size()},
        {"roads", map.settlement.roads.size()},
        {"plots", map.settlement.plots.size()},
        {"lights", map.lights.size()},
        {"baked_lights",
         std::ranges::count_if(map.lights,
                               [](const bmap::Light& light) { return (light.flags & bmap::Light::kBaked) != 0; })},
        {"light_styles", map.baked_light.styles.size()},
        {"lightmap_texels", map.baked_light.direct.size()},
        {"probes", map.baked_light.probes.size()},
        {"terrains", map.terrains.size()},
        {"volumes", map.collision.volumes.size()},
        {"collision_triangles", map.collision.triangles.size()},
    };
}

void info(Invocation& invocation) {
    const std::optional<BmapOperand> file = read_bmap_operand(invocation);
    if (!file) {
        return;
    }
    Counts counts = {{"format_version", file->format_version}, {"bytes", file->size}};
    std::ranges::move(counts_of(file->map), std::back_inserter(counts));
    const std::vector<BusyChunk> busiest = busiest_chunks(file->map);
    const ProvenanceSummary provenance(*file, invocation);
    const bmap::Bake* bake = bmap::bake_of(file->map);
    const char* quality = bake != nullptr && bake->quality == bmap::Bake::Quality::full ? "full" : "fast";

    const Settings& settings = invocation.workspace.given();
    if (settings.json || settings.format == Format::json) {
        Json json;
        for (const auto& [name, count] : counts) {
            json[name] = count;
        }
        json["busiest_chunks"] = to_json(busiest);
        if (bake != nullptr) {
            json["baked_light"] = {
                {"quality", quality}, {"texel_size", bake->texel_size}, {"probe_spacing", bake->probe_spacing}};
        } else {
            json["baked_light"] = nullptr;
        }
        add_texture_summary(file->map, json);
        provenance.add_to(json);
        invocation.streams.out << to_text(json) << '\n';
        return;
    }
    for (auto& [name, count] : counts) {
        std::ranges::replace(name, '_', ' ');
        invocation.streams.out << fmt::format("{:<22}{:>10}\n", name, count);
    }
    invocation.streams.out
        << (bake == nullptr
                ? "\nIt holds no baked light.\n"
                : fmt::format("\nIts light is baked with --light {}: a texel every {} units, and a probe every {}.\n",
                              quality, bake->texel_size, bake->probe_spacing));
    invocation.streams.out << "\nThe most triangles are visible from these places, where an areaportal may help:\n";
    for (const BusyChunk& chunk : busiest) {
        const auto [x, y, z] = rounded_position(chunk);
        invocation.streams.out << fmt::format("{:>10} from chunk {} in area {}, at ({} {} {})\n",
                                              chunk.visible_triangles, chunk.chunk, chunk.area, x, y, z);
    }
    print_texture_summary(file->map, invocation.streams.out);
    provenance.print(invocation.streams.out, settings.sources);
}

}  // namespace

const Command kInfoCommand{
    .name = "info",
    .operands = "FILE.bmap",
    .summary = "Print what a compiled map holds, and whether it is stale.",
    .details =
        "It checks every byte first. The sources are looked for in the game that the\n"
        "file lies in, or in the --game folders.\n",
    .examples =
        "bspc info maps/start.bmap\n"
        "bspc info maps/start.bmap --json\n",
    .options = "json sources",
    .run = info,
    .prints_result = true,
};

}  // namespace bspc::cli
