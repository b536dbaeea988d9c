#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ostream>
#include <utility>

#include "cli/invocation.hpp"
#include "cli/json.hpp"
#include "cli/rules.hpp"
#include "formats/bmap.hpp"
#include "formats/files.hpp"

namespace bspc::cli {
namespace {

constexpr std::array kOptions{
    Option{"json", Option::Kind::flag, "", "print one JSON object"},
};

using Counts = std::vector<std::pair<std::string, std::size_t>>;

Counts counts_of(const bmap::Map& map) {
    std::size_t world_indices = 0;
    for (const bmap::Area& area : map.areas) {
        for (const bmap::Surface& surface : area.surfaces.of(map.surfaces)) {
            world_indices += surface.indices.count;
        }
    }
    return {
        {"areas", map.areas.size()},
        {"portals", map.portals.size()},
        {"nodes", map.nodes.size()},
        {"surfaces", map.surfaces.size()},
        {"vertices", map.vertices.size()},
        {"triangles", map.indices.size() / 3},
        {"world_triangles", world_indices / 3},
        {"materials", map.materials.size()},
        {"tables", map.tables.size()},
        {"entities", map.entities.size()},
        {"brush_models", map.models.size()},
        {"lights", map.lights.size()},
    };
}

/// The command-line contract promises these keys, and no section of the file holds such things.
constexpr std::array kAbsent = {"chunks",    "textures",           "meshes",
                                "instances", "placeholder_meshes", "placeholder_textures"};

void info(Invocation& invocation) {
    if (invocation.operands().size() != 1) {
        throw UsageError("give one .bmap file");
    }
    const std::string& path = invocation.operands().front();
    const std::string bytes = formats::read_file(path);
    const bmap::ReadResult file = bmap::read(bytes);
    if (!file.map) {
        invocation.report().add_fatal(kBadBmap, path, "cannot load this file: " + file.error);
        return;
    }
    Counts counts = {{"format_version", file.format_version}, {"bytes", bytes.size()}};
    std::ranges::move(counts_of(*file.map), std::back_inserter(counts));

    const Settings& settings = invocation.command_line_settings();
    if (settings.flag("json") || settings.format() == Format::json) {
        Json json;
        for (const auto& [name, count] : counts) {
            json[name] = count;
        }
        for (const char* name : kAbsent) {
            json[name] = 0;
        }
        invocation.streams().out << to_text(json) << '\n';
        return;
    }
    for (auto& [name, count] : counts) {
        std::ranges::replace(name, '_', ' ');
        invocation.streams().out << fmt::format("{:<16}{:>10}\n", name, count);
    }
}

}  // namespace

const Command kInfoCommand{
    .name = "info",
    .operands = "FILE.bmap",
    .summary = "Check a compiled map, and print what it holds.",
    .options = kOptions,
    .run = info,
    .prints_result = true,
};

}  // namespace bspc::cli
