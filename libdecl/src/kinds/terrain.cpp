#include "decl/terrain.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "decl/maths.hpp"
#include "kinds/kinds.hpp"
#include "kinds/statements.hpp"
#include "library/references.hpp"

namespace decl {
namespace {

/// The width of the world, in units.
constexpr float kLongest = 524'288;

/// A declaration while it is read: the settings of its noise may come before the noise itself.
template <typename T>
struct Draft {
    T value;
    Noise noise;
};

/// Takes the word, which must stand before any further number.
bool introduces_number(Parser& parser, std::string_view word) {
    if (!parser.failed() && parser.line_continues() && parser.lexer().peek().kind == TokenKind::number) {
        parser.fail_expected(fmt::format("'{}'", word), parser.lexer().next());
    }
    return accept_word(parser, word);
}

Interval interval_within(Parser& parser, float lowest, float highest) {
    const float from = number_within(parser, lowest, highest);
    const float to = introduces_number(parser, "to") ? number_within(parser, lowest, highest) : from;
    if (to < from) {
        parser.fail(rules::kOutOfRange, parser.keyword().span,
                    fmt::format("{} runs backwards; write '{} to {}'", describe(parser.keyword()), to, from));
    }
    return {from, to};
}

/// A range of what is allowed, in which one number alone would allow next to nothing.
Interval limits_within(Parser& parser, float lowest, float highest) {
    const Interval limits = interval_within(parser, lowest, highest);
    if (!parser.failed() && limits.from == limits.to) {
        parser.report(rules::kSuspiciousValue, parser.keyword().span,
                      fmt::format("{} allows only ground that is at exactly {}; give a range, such as '0 to 30'",
                                  describe(parser.keyword()), limits.from));
    }
    return limits;
}

template <typename T>
void image(Parser& parser, Draft<T>& draft) {
    draft.value.pattern.image = file_path(parser, "an image", &References::exact_image);
}

template <typename T>
void noise(Parser& parser, Draft<T>& draft) {
    static const KeywordTable<Noise::Kind> kinds{{"plain", kEvery, Noise::Kind::plain},
                                                 {"ridged", kEvery, Noise::Kind::ridged}};
    if (const auto* row = parser.choice(kinds, "kind of noise")) {
        draft.noise.kind = row->value;
    }
    draft.noise.wavelength = number_within(parser, 1, kLongest);
}

template <typename T>
void octaves(Parser& parser, Draft<T>& draft) {
    draft.noise.octaves = parser.integer(1, 12, "the number of octaves");
}

template <typename T>
void gain(Parser& parser, Draft<T>& draft) {
    draft.noise.gain = number_within(parser, 0, 1);
}

template <typename T>
void lacunarity(Parser& parser, Draft<T>& draft) {
    draft.noise.lacunarity = number_within(parser, 1, 4);
}

template <typename T>
void seed(Parser& parser, Draft<T>& draft) {
    draft.value.pattern.seed = parser.integer(0, 9'999'999, "the seed");
}

void extent(Parser& parser, Draft<Terrain>& draft) {
    auto& [x, y] = draft.value.extent;
    x = number_within(parser, 1, kLongest);
    parser.accept(',');
    y = number_within(parser, 1, kLongest);
}

void material(Parser& parser, Draft<Terrain>& draft) {
    draft.value.material = reference_to(parser, DeclType::material, "a material");
}

void object(Parser& parser, Draft<Scatter>& draft) {
    std::string name = reference_to(parser, DeclType::object, "an object");
    draft.value.objects.push_back({std::move(name), introduces_number(parser, "weight") ? positive_number(parser) : 1});
}

void scale(Parser& parser, Draft<Scatter>& draft) {
    draft.value.scale = interval_within(parser, 0.001F, 1000);
}

template <typename T, auto Field, int Lowest, int Highest = static_cast<int>(kLongest)>
void number(Parser& parser, Draft<T>& draft) {
    draft.value.*Field = number_within(parser, Lowest, Highest);
}

template <typename T, auto Field, auto Read, int Lowest, int Highest>
void range(Parser& parser, Draft<T>& draft) {
    draft.value.*Field = Read(parser, Lowest, Highest);
}

void density(Parser& parser, Draft<Scatter>& draft) {
    draft.value.density = positive_number(parser);
}

constexpr int kHighest = static_cast<int>(kLongest) / 2;

const KeywordTable<Statement<Draft<Terrain>>>& terrain_keywords() {
    using T = Terrain;
    static const KeywordTable<Statement<Draft<T>>> table{
        {"extent", kEvery, {&extent, "extent"}},
        {"cell", kEvery, {&number<T, &T::cell, 1>, "size of a cell"}},
        {"material", kEvery, {&material, "material"}},
        {"textureSize", kEvery, {&number<T, &T::texture_size, 1>, "texture size"}},
        {"height", kEvery, {&range<T, &T::height, interval_within, -kHighest, kHighest>, "height"}},
        {"maxError", kEvery, {&number<T, &T::max_error, 0>, "error"}},
        {"heightMap", kEvery, {&image<T>, "pattern"}},
        {"noise", kEvery, {&noise<T>, "pattern"}},
        {"octaves", kEvery, {&octaves<T>, "octaves"}},
        {"gain", kEvery, {&gain<T>, "gain"}},
        {"lacunarity", kEvery, {&lacunarity<T>, "lacunarity"}},
        {"seed", kEvery, {&seed<T>, "seed"}},
    };
    return table;
}

const KeywordTable<Statement<Draft<Scatter>>>& scatter_keywords() {
    using T = Scatter;
    static const KeywordTable<Statement<Draft<T>>> table{
        {"object", kEvery, {&object, {}}},
        {"density", kEvery, {&density, "density"}},
        {"spacing", kEvery, {&number<T, &T::spacing, 0>, "spacing"}},
        {"threshold", kEvery, {&number<T, &T::threshold, 0, 1>, "threshold"}},
        {"slope", kEvery, {&range<T, &T::slope, limits_within, 0, 90>, "slope"}},
        {"height", kEvery, {&range<T, &T::height, limits_within, -kHighest, kHighest>, "height"}},
        {"yaw", kEvery, {&range<T, &T::yaw, interval_within, -360, 360>, "yaw"}},
        {"scale", kEvery, {&scale, "scale"}},
        {"densityMap", kEvery, {&image<T>, "pattern"}},
        {"noise", kEvery, {&noise<T>, "pattern"}},
        {"octaves", kEvery, {&octaves<T>, "octaves"}},
        {"gain", kEvery, {&gain<T>, "gain"}},
        {"lacunarity", kEvery, {&lacunarity<T>, "lacunarity"}},
        {"seed", kEvery, {&seed<T>, "seed"}},
    };
    return table;
}

/// Gives the pattern its noise, or reports the settings that have none to act on.
void settle_noise(Parser& parser, const Setters& setters, const Noise& noise, Pattern& pattern) {
    if (noise.wavelength > 0) {
        pattern.noise = noise;
        return;
    }
    for (const std::string_view setting : {"octaves", "gain", "lacunarity"}) {
        if (const auto setter = setters.find(setting); setter != setters.end() && parser.accepted()) {
            parser.report(rules::kSuspiciousValue, setter->second.span,
                          fmt::format("'{}' does nothing without a line such as 'noise plain 4096'", setting));
        }
    }
}

}  // namespace

Terrain parse_terrain(Parser& parser) {
    const Rule& rule = rules::kInvalidTerrain;
    Draft<Terrain> draft{{.name = parser.entry().name}};
    const Setters setters = read_statements(parser, terrain_keywords(), "terrain keyword", rule, draft);
    Terrain& terrain = draft.value;
    settle_noise(parser, setters, draft.noise, terrain.pattern);
    require(parser, rule, setters.contains("extent"), "extent", "8192 8192");
    require(parser, rule, setters.contains("material"), "material", "textures/grass");
    require(parser, rule, setters.contains("height") || !setters.contains("pattern"), "height", "0 to 1024");
    if (const auto [columns, rows] = terrain.cells();
        parser.accepted() && std::max(columns, rows) > Terrain::kMostCells) {
        parser.reject(
            rule, parser.entry().name_span,
            fmt::format("this terrain has {} x {} cells, but the limit is {} a side; make 'cell' {} or more", columns,
                        rows, Terrain::kMostCells, std::ceil(std::ranges::max(terrain.extent) / Terrain::kMostCells)));
    }
    if (parser.accepted() && setters.contains("pattern") == (terrain.height.from == terrain.height.to)) {
        parser.report(rules::kSuspiciousValue, parser.entry().name_span,
                      "this terrain is level; for hills, it needs both a range such as 'height 0 to 1024' and a "
                      "'noise' or 'heightMap'");
    }
    return terrain;
}

Scatter parse_scatter(Parser& parser) {
    const Rule& rule = rules::kInvalidScatter;
    Draft<Scatter> draft{{.name = parser.entry().name}};
    const Setters setters = read_statements(parser, scatter_keywords(), "scatter keyword", rule, draft);
    Scatter& scatter = draft.value;
    settle_noise(parser, setters, draft.noise, scatter.pattern);
    require(parser, rule, !scatter.objects.empty(), "object", "trees/pine");
    require(parser, rule, setters.contains("density"), "density", "5");
    require(parser, rule, setters.contains("pattern") || !scatter.threshold, "noise", "plain 4096");
    // The compiler finds room for nearly all where the spacing is under this share of the mean distance.
    constexpr double kRoomy = 0.7;
    if (const double most = maths::pow(kRoomy * Scatter::kDensitySide / scatter.spacing, 2);
        parser.accepted() && scatter.density > most) {
        parser.report(rules::kSuspiciousValue, parser.entry().name_span,
                      fmt::format("a spacing of {} leaves room for a density of about {:.3g}, so there will be fewer "
                                  "objects than {} asks for",
                                  scatter.spacing, most, scatter.density));
    }
    return scatter;
}

std::array<double, 2> Terrain::cells() const {
    const auto along = [&](float length) { return std::max(1.0, std::round(double{length} / cell)); };
    return {along(extent[0]), along(extent[1])};
}

}  // namespace decl
