#include <fmt/format.h>

#include <span>

#include "formats/aas.hpp"
#include "record_line.hpp"

namespace formats {
namespace {

/// `write_fields` writes what is within an entry's brackets.
template <class T, class WriteFields>
void write_aas_list(RecordLine& line, std::string_view name, const std::vector<T>& entries,
                    const WriteFields& write_fields) {
    line.finish(fmt::format("{} {} {{\n", name, entries.size()));
    for (std::size_t i = 0; i < entries.size(); ++i) {
        line.integer(static_cast<std::int64_t>(i)).word("( ");
        write_fields(entries[i]);
        line.word(") ").finish();
    }
    line.finish("}\n");
}

std::string bracketed(const std::array<double, 3>& point) {
    std::string text = "( ";
    append_numbers(text, point);
    return text + ')';
}

void append_settings(std::string& text, const AasSettings& settings) {
    text += fmt::format("settings\n{{\nbboxes {{ {}-{} }}\nfileExtension = \"{}\"\ngravity = {}\n",
                        bracketed(settings.mins), bracketed(settings.maxs), settings.extension,
                        bracketed(settings.gravity));
    const auto flag = [](bool is_set) { return is_set ? 1.0 : 0.0; };
    const std::initializer_list<std::pair<std::string_view, double>> numbers = {
        {"usePatches", flag(settings.uses_patches)},
        {"writeBrushMap", 0},
        {"playerFlood", flag(settings.floods_from_players)},
        {"allowSwimReachabilities", flag(settings.allows_swimming)},
        {"allowFlyReachabilities", flag(settings.allows_flying)},
        {"maxStepHeight", settings.heights.step},
        {"maxBarrierHeight", settings.heights.barrier},
        {"maxWaterJumpHeight", settings.heights.water_jump},
        {"maxFallHeight", settings.heights.fall},
        {"minFloorCos", settings.least_floor_cosine},
        {"tt_barrierJump", std::trunc(settings.times.barrier_jump)},
        {"tt_startCrouching", std::trunc(settings.times.start_crouching)},
        {"tt_waterJump", std::trunc(settings.times.water_jump)},
        {"tt_startWalkOffLedge", std::trunc(settings.times.start_fall)},
    };
    for (const auto& [key, value] : numbers) {
        text.append(key).append(" = ");
        append_numbers(text, {&value, 1});
        text.back() = '\n';
    }
    text += "}\n";
}

void write_areas(RecordLine& line, const std::vector<Aas::Area>& areas) {
    line.word("areas ").integer(std::ssize(areas)).word("{ ").finish();
    for (int number = 0; const auto& [flags, contents, first_face, face_count, cluster, in_cluster, links] : areas) {
        line.integer(number++).word("( ").integers({flags, contents, first_face, face_count, cluster, in_cluster});
        line.word(") ").integer(std::ssize(links)).word("{ ").finish();
        for (const auto& [kind, to, start, end, edge, time] : links) {
            line.word("\t").integers({kind, to}).point(start).point(end).integers({edge, time}).finish();
        }
        line.finish("}\n");
    }
    line.finish("}\n");
}

}  // namespace

std::string to_aas_text(const Aas& aas, const AasSettings& settings, std::uint32_t checksum) {
    std::string text = fmt::format("DewmAAS \"1.07\"\n\n{}\n\n", checksum);
    constexpr std::size_t kBytesPerArea = 900;
    text.reserve(kBytesPerArea * aas.areas.size());
    append_settings(text, settings);
    RecordLine line(text);
    const auto index = [&](int number) { line.integer(number); };
    write_aas_list(line, "planes", aas.planes,
                   [&](std::span<const double, 4> plane) { line.direction(plane.first<3>()).decimal(plane[3]); });
    write_aas_list(line, "vertices", aas.vertices, [&](const Aas::Point& vertex) { line.coordinates(vertex); });
    write_aas_list(line, "edges", aas.edges,
                   [&](const std::array<int, 2>& edge) { line.integers({edge[0], edge[1]}); });
    write_aas_list(line, "edgeIndex", aas.edge_index, index);
    write_aas_list(line, "faces", aas.faces, [&](const Aas::Face& face) {
        line.integers({face.plane, face.flags, face.areas[0], face.areas[1], face.first_edge, face.edge_count});
    });
    write_aas_list(line, "faceIndex", aas.face_index, index);
    write_areas(line, aas.areas);
    write_aas_list(line, "nodes", aas.nodes,
                   [&](const Aas::Node& node) { line.integers({node.plane, node.children[0], node.children[1]}); });
    write_aas_list(line, "portals", aas.portals, [&](const Aas::Portal& portal) {
        const auto& [area, clusters, numbers] = portal;
        line.integers({area, clusters[0], clusters[1], numbers[0], numbers[1]});
    });
    write_aas_list(line, "portalIndex", aas.portal_index, index);
    // The second number counts the areas that an AI can be in, and a cluster has no others.
    write_aas_list(line, "clusters", aas.clusters, [&](const Aas::Cluster& cluster) {
        line.integers({cluster.area_count, cluster.area_count, cluster.first_portal, cluster.portal_count});
    });
    return text;
}

}  // namespace formats
