#include "decl/terrain.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "decl/maths.hpp"
#include "kinds/ground_statements.hpp"
#include "kinds/kinds.hpp"

namespace decl {
namespace {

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

void density(Parser& parser, Draft<Scatter>& draft) {
    draft.value.density = positive_number(parser);
}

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
