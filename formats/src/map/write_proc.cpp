#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "engine_text.hpp"
#include "formats/proc.hpp"

namespace formats {
namespace {

void append_indices(std::string& text, std::span<const std::uint32_t> indices) {
    constexpr std::size_t kIndicesPerLine = 18;
    constexpr std::size_t kLongestLine = kIndicesPerLine * (kLongestNumber + 1);
    std::array<char, kLongestLine> line;
    for (std::size_t first = 0; first < indices.size(); first += kIndicesPerLine) {
        char* out = line.data();
        for (const std::uint32_t index : indices.subspan(first, std::min(kIndicesPerLine, indices.size() - first))) {
            out = std::to_chars(out, out + kLongestNumber, index).ptr;
            *out++ = ' ';
        }
        out[-1] = '\n';
        text.append(line.data(), out - line.data());
    }
}

void append_surface(std::string& text, const ProcSurface& surface, std::size_t number) {
    fmt::format_to(std::back_inserter(text), "/* surface {} */ {{ {} /* numVerts = */ {} /* numIndexes = */ {}\n",
                   number, quoted(surface.material), surface.vertices.size(), surface.indices.size());
    for (const ProcVertex& vertex : surface.vertices) {
        const auto& [position, texture, normal] = vertex;
        const std::array values{position[0], position[1], position[2], texture[0],
                                texture[1],  normal[0],   normal[1],   normal[2]};
        text += "( ";
        append_numbers(text, values);
        text += ")\n";
    }
    append_indices(text, surface.indices);
    text += "}\n\n";
}

}  // namespace

std::string proc_header() {
    return "mapProcFile003\n\n";
}

std::string to_proc_text(const ProcModel& model) {
    std::string text =
        fmt::format("model {{ /* name = */ {} /* numSurfaces = */ {}\n\n", quoted(model.name), model.surfaces.size());
    std::size_t estimate = text.size();
    for (const ProcSurface& surface : model.surfaces) {
        estimate += 128 + 80 * surface.vertices.size() + 5 * surface.indices.size();
    }
    text.reserve(estimate);
    for (std::size_t i = 0; i < model.surfaces.size(); ++i) {
        append_surface(text, model.surfaces[i], i);
    }
    text += "}\n\n";
    return text;
}

std::string to_proc_text(int area_count, std::span<const ProcPortal> portals) {
    std::string text =
        fmt::format("interAreaPortals {{ /* numAreas = */ {} /* numIAP = */ {}\n\n", area_count, portals.size());
    for (std::size_t i = 0; i < portals.size(); ++i) {
        const ProcPortal& portal = portals[i];
        fmt::format_to(std::back_inserter(text), "/* iap {} */ {} {} {}", i, portal.points.size(), portal.front_area,
                       portal.back_area);
        for (const auto& point : portal.points) {
            text += " ( ";
            append_numbers(text, point);
            text += ')';
        }
        text += '\n';
    }
    text += "}\n\n";
    return text;
}

std::string to_proc_text(std::span<const ProcNode> nodes) {
    std::string text = fmt::format("nodes {{ /* numNodes = */ {}\n\n", nodes.size());
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const ProcNode& node = nodes[i];
        text.append("/* node ").append(fmt::format_int(i).c_str()).append(" */ ( ");
        append_numbers<kNormalDecimals>(text, std::span(node.plane).first(3));
        append_numbers(text, std::span(node.plane).last(1));
        text.append(") ").append(fmt::format_int(node.children[0]).c_str()).append(" ");
        text.append(fmt::format_int(node.children[1]).c_str()).append("\n");
    }
    text += "}\n";
    return text;
}

std::string to_proc_text(const ProcShadow& shadow) {
    // A bit for each face of the light's volume that may have far caps on it. A needless bit costs a few triangles in
    // a few views, and a missing one would let light through.
    constexpr int kEveryFace = 63;
    std::string text = fmt::format(
        "\nshadowModel {{ /* name = */ {}\n\n"
        "/* numVerts = */ {} /* noCaps = */ {} /* noFrontCaps = */ {} /* numIndexes = */ {} /* planeBits = */ {}\n",
        quoted("_prelight_" + shadow.light), shadow.vertices.size(), shadow.without_caps, shadow.without_near_caps,
        shadow.indices.size(), kEveryFace);
    text.reserve(text.size() + 40 * shadow.vertices.size() + 5 * shadow.indices.size());
    for (const auto& vertex : shadow.vertices) {
        text += "( ";
        append_numbers(text, vertex);
        text += ")\n";
    }
    append_indices(text, shadow.indices);
    text += "}\n";
    return text;
}

std::string to_pointfile_text(std::span<const std::array<double, 3>> points) {
    std::string text;
    for (const auto& point : points) {
        append_numbers<3>(text, point);
        text.back() = '\n';
    }
    return text;
}

}  // namespace formats
