#include <fmt/format.h>

#include <algorithm>
#include <bit>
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

/// With room for the digits that are written past its end.
constexpr std::size_t kLongestNumber = 32;

constexpr std::uint64_t kEightDigits = power_of_ten(8);
constexpr std::uint64_t kEightZeros = 0x3030'3030'3030'3030;

/// The digits of a number under kEightDigits, one to a byte, with the first in the lowest. It halves the number, then
/// both halves at once, and then all four quarters, as in Khuong, "How to print integers really fast" (2017).
std::uint64_t spread_digits(std::uint64_t number) {
    const std::uint64_t halves = number / 10'000 | (number % 10'000) << 32U;
    const std::uint64_t hundreds = (halves * 10'486 >> 20U) & 0x7f'0000'007fU;
    const std::uint64_t quarters = hundreds | (halves - 100 * hundreds) << 16U;
    const std::uint64_t tens = (quarters * 103 >> 10U) & 0x000f'000f'000f'000fU;
    return tens | (quarters - 10 * tens) << 8U;
}

void store_digits(char* out, std::uint64_t digits) {
    for (unsigned i = 0; i < 8; ++i) {
        out[i] = static_cast<char>((digits | kEightZeros) >> (8 * i));
    }
}

/// Like the next, it may write up to eight characters past the end that it returns.
char* write_whole(char* out, std::uint64_t number) {
    if (number >= kEightDigits) {
        return std::to_chars(out, out + kLongestNumber, number).ptr;
    }
    const std::uint64_t digits = spread_digits(number);
    const auto zeros = static_cast<unsigned>(std::countr_zero(digits | std::uint64_t{1} << 56U)) / 8;
    store_digits(out, digits >> (8 * zeros));
    return out + 8 - zeros;
}

/// The engines' lexer takes no plus sign and reads a leading zero as octal, so: plain decimals, and no "-0".
template <int Decimals>
char* write_number(char* out, double value) {
    constexpr std::uint64_t kScale = power_of_ten(Decimals);
    const double magnitude = std::min(9e18, std::abs(value) * static_cast<double>(kScale) + 0.5);
    const auto scaled = static_cast<std::uint64_t>(static_cast<std::int64_t>(magnitude));
    *out = '-';
    out = write_whole(out + (static_cast<int>(value < 0) & static_cast<int>(scaled != 0)), scaled / kScale);

    const std::uint64_t fraction = scaled % kScale * power_of_ten(Decimals <= 8 ? 8 - Decimals : 16 - Decimals);
    const std::uint64_t first = spread_digits(Decimals <= 8 ? fraction : fraction / kEightDigits);
    *out = '.';
    store_digits(out + 1, first);
    int length = (static_cast<int>(std::bit_width(first)) + 7) / 8;
    if (Decimals > 8 && fraction % kEightDigits != 0) {
        const std::uint64_t second = spread_digits(fraction % kEightDigits);
        store_digits(out + 9, second);
        length = 8 + (static_cast<int>(std::bit_width(second)) + 7) / 8;
    }
    return out + length + (length > 0 ? 1 : 0);
}

template <int Decimals = kPointDecimals>
char* write_numbers(char* out, std::span<const double> values) {
    for (const double value : values) {
        out = write_number<Decimals>(out, value);
        *out++ = ' ';
    }
    return out;
}

template <int Decimals = kPointDecimals>
void append_numbers(std::string& text, std::span<const double> values) {
    std::array<char, 4 * (kLongestNumber + 1)> buffer;
    text.append(buffer.data(), write_numbers<Decimals>(buffer.data(), values) - buffer.data());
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
        std::array<char, 9 * kLongestNumber> buffer;
        char* out = std::copy_n("( ", 2, buffer.data());
        out = write_numbers(out, vertex.position);
        out = write_numbers(out, vertex.texture);
        out = write_numbers(out, vertex.normal);
        text.append(buffer.data(), std::copy_n(")\n", 2, out) - buffer.data());
    }
    constexpr std::size_t kIndicesPerLine = 18;
    for (std::size_t line = 0; line < surface.indices.size(); line += kIndicesPerLine) {
        std::array<char, kIndicesPerLine * kLongestNumber> buffer;
        char* out = buffer.data();
        for (std::size_t i = line; i < std::min(line + kIndicesPerLine, surface.indices.size()); ++i) {
            out = write_whole(out, surface.indices[i]);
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
