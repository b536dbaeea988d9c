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

constexpr std::uint64_t power_of_ten(int exponent) {
    return exponent == 0 ? 1 : 10 * power_of_ten(exponent - 1);
}

constexpr std::size_t kLongestNumber = 24;

/// The engines' lexer takes no plus sign and reads a leading zero as octal, so: plain decimals, and no "-0".
template <int Decimals>
char* write_number(char* out, double value) {
    constexpr std::uint64_t kScale = power_of_ten(Decimals);
    const double magnitude = std::fmin(std::abs(value) * static_cast<double>(kScale) + 0.5, 9e18);
    const auto scaled = static_cast<std::uint64_t>(static_cast<std::int64_t>(magnitude));
    if (value < 0 && scaled != 0) {
        *out++ = '-';
    }
    out = std::to_chars(out, out + kLongestNumber, scaled / kScale).ptr;
    if (const std::uint64_t fraction = scaled % kScale; fraction != 0) {
        // The added 1 keeps the fraction's leading zeros, and the point takes its place.
        char* const point = out;
        out = std::to_chars(out, out + kLongestNumber, kScale + fraction).ptr;
        *point = '.';
        while (out[-1] == '0') {
            --out;
        }
    }
    return out;
}

template <int Decimals = kPointDecimals>
void append_numbers(std::string& text, std::span<const double> values) {
    std::array<char, 4 * (kLongestNumber + 1)> buffer;
    char* out = buffer.data();
    for (const double value : values) {
        out = write_number<Decimals>(out, value);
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
        text += "( ";
        append_numbers(text, vertex.position);
        append_numbers(text, vertex.texture);
        append_numbers(text, vertex.normal);
        text += ")\n";
    }
    constexpr std::size_t kIndicesPerLine = 18;
    for (std::size_t line = 0; line < surface.indices.size(); line += kIndicesPerLine) {
        std::array<char, kIndicesPerLine * kLongestNumber> buffer;
        char* out = buffer.data();
        for (std::size_t i = line; i < std::min(line + kIndicesPerLine, surface.indices.size()); ++i) {
            out = std::to_chars(out, out + kLongestNumber, surface.indices[i]).ptr;
            *out++ = ' ';
        }
        text.append(buffer.data(), out - buffer.data()).back() = '\n';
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
        fmt::format_to(std::back_inserter(text), "/* node {} */ ( ", i);
        append_numbers<kNormalDecimals>(text, std::span(node.plane).first(3));
        append_numbers(text, std::span(node.plane).last(1));
        fmt::format_to(std::back_inserter(text), ") {} {}\n", node.children[0], node.children[1]);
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
