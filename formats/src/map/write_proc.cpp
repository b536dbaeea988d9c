#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <iterator>

#include "formats/proc.hpp"

namespace formats {
namespace {

/// Finer than the floats that engines keep, beyond 16 units from the origin.
constexpr int kPointDecimals = 6;
/// A normal is multiplied by coordinates of up to six digits, so it needs six decimals more.
constexpr int kNormalDecimals = 12;

constexpr std::size_t kLongestNumber = 32;

constexpr std::uint64_t power_of_ten(int exponent) {
    return exponent == 0 ? 1 : 10 * power_of_ten(exponent - 1);
}

/// The engines' lexer takes no plus sign and reads a leading zero as octal, so: plain decimals, and no "-0".
/// They are written as whole numbers, since std::to_chars of a double adds 13% to the instructions of a compile to a
/// .proc (a 4 MB map on one thread, counted by Cachegrind).
template <int Decimals>
char* write_decimal(char* out, double value) {
    constexpr std::uint64_t kScale = power_of_ten(Decimals);
    const auto scaled = static_cast<std::uint64_t>(std::min(9e18, std::abs(value) * static_cast<double>(kScale) + 0.5));
    char* const limit = out + kLongestNumber;
    if (value < 0 && scaled != 0) {
        *out++ = '-';
    }
    out = std::to_chars(out, limit, scaled / kScale).ptr;
    if (scaled % kScale == 0) {
        return out;
    }
    // A leading 1 keeps the fraction's zeros, and the point takes its place.
    char* end = std::to_chars(out, limit, kScale + scaled % kScale).ptr;
    *out = '.';
    while (end[-1] == '0') {
        --end;
    }
    return end;
}

/// Writes up to eight, each with a space after it.
template <int Decimals = kPointDecimals>
void append_numbers(std::string& text, std::span<const double> values) {
    std::array<char, 8 * (kLongestNumber + 1)> buffer;
    char* out = buffer.data();
    for (const double value : values) {
        out = write_decimal<Decimals>(out, value);
        *out++ = ' ';
    }
    text.append(buffer.data(), out - buffer.data());
}

/// The engines process escapes in this file, unlike in a .map.
std::string quoted(std::string_view name) {
    std::string text = "\"";
    for (const char c : name) {
        if (c == '\\' || c == '"') {
            text += '\\';
        }
        text += c;
    }
    return text + '"';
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
    constexpr std::size_t kIndicesPerLine = 18;
    for (std::size_t i = 0; i < surface.indices.size(); ++i) {
        const fmt::format_int index(surface.indices[i]);
        const bool ends_line = (i + 1) % kIndicesPerLine == 0 || i + 1 == surface.indices.size();
        text.append(index.data(), index.size()).push_back(ends_line ? '\n' : ' ');
    }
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

std::string to_pointfile_text(std::span<const std::array<double, 3>> points) {
    std::string text;
    for (const auto& point : points) {
        append_numbers<3>(text, point);
        text.back() = '\n';
    }
    return text;
}

}  // namespace formats
