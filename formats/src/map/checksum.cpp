// The sum by which id Tech 4 ties a .cm or an .aas to its map: the XOR of its primitives' numbers and material names.
// One wrong bit makes the engine refuse the file, so every number here is rounded as the engine rounds it.

#include <algorithm>
#include <bit>
#include <cmath>
#include <sstream>

#include "decl/lexer.hpp"
#include "formats/map.hpp"

namespace formats {
namespace {

using decl::DialectId;
using Floats = std::array<float, 3>;

std::uint32_t bits_of(float number) {
    return std::bit_cast<std::uint32_t>(number);
}

std::uint32_t sum_of_name(std::string_view name) {
    std::uint32_t sum = 0;
    for (std::size_t i = 0; i < name.size(); ++i) {
        sum ^= static_cast<std::uint32_t>(static_cast<signed char>(name[i])) << (i % 4);
    }
    return sum;
}

/// Whether an error of that size could change the float that the number rounds to.
bool is_near_a_tie(double number, double scale) {
    const double error = 1e-14 * scale;
    return static_cast<float>(number - error) != static_cast<float>(number + error);
}

/// The engines add up the digits in a double, which is a few bits short of correct rounding.
float engine_number(std::string_view text) {
    const std::size_t exponent_at = std::min(text.find_first_of("eE"), text.size());
    double value = 0;
    double place = 0;
    for (const char digit : text.substr(0, exponent_at)) {
        if (digit == '.') {
            place = 1;
        } else if (digit >= '0' && digit <= '9') {
            place *= 0.1;
            value = place == 0 ? value * 10 + (digit - '0') : value + (digit - '0') * place;
        }
    }
    constexpr double kLargestExponent = 300;
    const std::vector<double> exponent = parse_numbers(text.substr(std::min(exponent_at + 1, text.size())));
    double power = 1;
    for (int i = 0; !exponent.empty() && i < std::min(std::abs(exponent[0]), kLargestExponent); ++i) {
        power *= 10;
    }
    constexpr double kLargestFloat = std::numeric_limits<float>::max();
    value = std::min(!exponent.empty() && exponent[0] < 0 ? value / power : value * power, kLargestFloat);
    return static_cast<float>(text.starts_with('-') ? -value : value);
}

/// Reads on to the next '(' that has a number after it, and gives the first numbers there.
template <std::size_t Count>
std::array<float, Count> next_floats(decl::Lexer& lexer) {
    decl::Token token = lexer.next_number();
    for (bool is_open = false; !token.at_end() && (!is_open || token.kind != decl::TokenKind::number);
         token = lexer.next_number()) {
        is_open = token.is('(');
    }
    std::array<float, Count> numbers{};
    for (float& number : numbers) {
        number = engine_number(token.text);
        token = lexer.next_number();
    }
    return numbers;
}

float inverse_root(float square, DialectId engine) {
    if (engine == DialectId::bfg) {
        return std::sqrt(1 / square);
    }
    if (engine == DialectId::darkmod) {
        return 1 / std::sqrt(square);
    }
    // Doom 3 takes two of Newton's steps from a guess that has eight bits after the point, and is below a power of two.
    constexpr std::uint32_t kLastBit = 1U << 15;
    const std::uint32_t coarse = bits_of(square) & -kLastBit;
    const bool is_power_of_four = (coarse & 0xff'ffffU) == 0x80'0000U;
    const std::uint32_t guess = bits_of(1 / std::sqrt(std::bit_cast<float>(coarse))) + kLastBit / 4;
    double root = std::bit_cast<float>((guess & -kLastBit) - (is_power_of_four ? kLastBit : 0));
    for (int step = 0; step < 2; ++step) {
        root *= 1.5 - root * root * (0.5 * square);
    }
    return static_cast<float>(root);
}

Floats minus(const Floats& a, const Floats& b) {
    return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}

float dot_of_floats(const Floats& a, const Floats& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

std::array<float, 4> engine_plane(const std::array<Floats, 3>& points, DialectId engine) {
    const Floats a = minus(points[0], points[1]);
    const Floats b = minus(points[2], points[1]);
    Floats normal{a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
    const float square = dot_of_floats(normal, normal);
    const float scale = std::isnormal(square) ? inverse_root(square, engine) : 0;
    std::ranges::transform(normal, normal.begin(), [&](float part) { return part * scale; });
    // An axial normal gets a length of exactly 1, and its zeros keep their signs.
    const bool is_axial = std::ranges::count(normal, 0.0F) == 2;
    const bool is_nearly_axial = std::ranges::any_of(normal, [](float part) { return std::abs(part) == 1; });
    for (float& part : normal) {
        if (is_axial && part != 0) {
            part = std::copysign(1.0F, part);
        } else if (!is_axial && is_nearly_axial && std::abs(part) != 1) {
            part = 0;
        }
    }
    return {normal[0], normal[1], normal[2], -dot_of_floats(normal, points[1])};
}

class Checksum {
public:
    Checksum(const Map& map, DialectId dialect) : map_(map), dialect_(dialect) {
        std::ranges::transform(map.materials, std::back_inserter(names_), sum_of_name);
    }

    void add(const MapEntity& entity) {
        const MapEntity::Property* key = &entity != map_.entities.data() ? entity.find("origin") : nullptr;
        std::vector<double> origin = parse_numbers(key != nullptr ? key->value : "");
        origin.resize(3);
        const auto origin_for = [&](const MapPrimitive& primitive) {
            const bool is_known = key != nullptr && key->span.offset < primitive.span.offset;
            return is_known ? std::array{origin[0], origin[1], origin[2]} : std::array{0.0, 0.0, 0.0};
        };
        for (const MapBrush& brush : entity.brushes) {
            add(brush, to_floats(origin_for(brush)));
        }
        for (const MapPatch& patch : entity.patches) {
            add(patch, origin_for(patch));
        }
        for (const MapMesh& mesh : entity.meshes) {
            add(mesh);
        }
    }

    [[nodiscard]] std::uint32_t sum() const { return sum_; }

private:
    static Floats to_floats(const std::array<double, 3>& point) {
        return {static_cast<float>(point[0]), static_cast<float>(point[1]), static_cast<float>(point[2])};
    }

    [[nodiscard]] decl::Lexer lexer_after(decl::Span span) const {
        return {map_.source, {span.end(), static_cast<std::uint32_t>(map_.source.text().size() - span.end())}, 1};
    }

    void add_numbers(std::span<const float> numbers) {
        for (const float number : numbers) {
            sum_ ^= bits_of(number);
        }
    }

    /// `is_bare` says that the brush has no keyword.
    void add_name(std::string_view written, bool is_bare, DialectId engine) {
        if (written.starts_with('"')) {
            written = written.substr(1, written.size() - 2);
        } else if (is_bare && engine == DialectId::bfg) {
            // The marks of Quake's liquids and animations are dropped.
            const bool has_mark = written.starts_with('*') || written.starts_with('+');
            written.remove_prefix(has_mark ? 1 : std::min(written.find_first_not_of("0123456789"), written.size()));
        }
        const bool is_short = is_bare || (map_.version < 2 && engine != DialectId::bfg);
        sum_ ^= sum_of_name(std::string(is_short ? "textures/" : "").append(written));
    }

    void add(const MapBrush& brush, const Floats& origin) {
        const std::string_view keyword = map_.source.text(brush.span);
        const bool has_planes = keyword.ends_with('2') || keyword.ends_with('3');
        decl::Span last = brush.span;
        for (const MapSide& side : brush.sides) {
            // Only RBDOOM-3-BFG reads Valve 220 faces.
            if (!has_planes && dialect_ == DialectId::native && lexer_after(side.span).accept('[')) {
                dialect_ = DialectId::bfg;
            }
            if (!has_planes) {
                decl::Lexer lexer = lexer_after(last);
                std::array<Floats, 3> points{};
                std::ranges::generate(points, [&] { return minus(next_floats<3>(lexer), origin); });
                add_numbers(engine_plane(points, dialect_));
            } else if (map_.quake_family ||
                       std::ranges::any_of(side.plane, [](double part) { return is_near_a_tie(part, part); })) {
                decl::Lexer lexer = lexer_after(last);
                add_numbers(next_floats<4>(lexer));
            } else {
                add_numbers(to_floats({side.plane[0], side.plane[1], side.plane[2]}));
                sum_ ^= bits_of(static_cast<float>(side.plane[3]));
            }
            if (has_planes && map_.version >= 2) {
                sum_ ^= names_[side.material];
            } else {
                add_name(map_.source.text(side.span), keyword == "{", dialect_);
            }
            last = side.span;
        }
    }

    /// The engine rounds a control point and the origin to floats before it subtracts them. Nothing where the parsed
    /// points cannot tell what that comes to.
    static std::optional<std::uint32_t> sum_of_points(const MapPatch& patch, const std::array<double, 3>& origin) {
        std::uint32_t sum = 0;
        for (const MapPatch::ControlPoint& point : patch.points) {
            for (std::size_t axis = 0; axis < 3; ++axis) {
                const double written = origin[axis] != 0 ? point.position[axis] + origin[axis] : point.position[axis];
                if (is_near_a_tie(written, std::abs(written) + std::abs(origin[axis]))) {
                    return std::nullopt;
                }
                sum ^= bits_of(static_cast<float>(written) - static_cast<float>(origin[axis]));
            }
        }
        return sum;
    }

    void add(const MapPatch& patch, const std::array<double, 3>& origin) {
        const auto [across, down] = patch.subdivisions.value_or(std::array{0, 0});
        sum_ ^= static_cast<std::uint32_t>(across ^ down);
        if (const auto sum = map_.version >= 2 ? sum_of_points(patch, origin) : std::nullopt) {
            sum_ ^= *sum ^ names_[patch.material];
            return;
        }
        decl::Lexer lexer = lexer_after(patch.span);
        lexer.next();
        add_name(map_.source.text(lexer.next_word().span), false, dialect_);
        next_floats<1>(lexer);
        for (std::size_t i = 0; i < patch.points.size(); ++i) {
            add_numbers(minus(next_floats<3>(lexer), to_floats(origin)));
        }
    }

    /// Each vertex and each face is mixed with its number.
    void add(const MapMesh& mesh) {
        decl::Lexer lexer = lexer_after(mesh.span);
        next_floats<1>(lexer);
        for (std::size_t i = 1; i <= mesh.vertices.size(); ++i) {
            for (const float part : next_floats<3>(lexer)) {
                sum_ ^= bits_of(part * static_cast<float>(i));
            }
        }
        for (std::size_t i = 0; i < mesh.faces.size(); ++i) {
            sum_ ^= sum_of_name(map_.materials[mesh.faces[i].material] + std::to_string(i));
        }
    }

    const Map& map_;
    DialectId dialect_;
    /// For each of the map's materials.
    std::vector<std::uint32_t> names_;
    std::uint32_t sum_ = 0;
};

}  // namespace

std::uint32_t engine_checksum(const Map& map, DialectId dialect) {
    Checksum checksum(map, dialect);
    for (const MapEntity& entity : map.entities) {
        checksum.add(entity);
    }
    return checksum.sum();
}

bool has_checksum(std::string_view file, std::uint32_t checksum) {
    constexpr std::size_t kHeaderBytes = 256;
    std::istringstream words{std::string(file.substr(0, kHeaderBytes))};
    std::string kind;
    std::string version;
    std::uint32_t sum = 0;
    return checksum == 0 || (words >> kind >> version >> sum && sum == checksum);
}

}  // namespace formats
