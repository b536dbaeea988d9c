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

/// Reads the `fade` that may follow a layer's condition.
template <auto Field, int Widest>
void fade(Parser& parser, Draft<TerrainLayer>& draft) {
    if (introduces_number(parser, "fade")) {
        draft.value.*Field = number_within(parser, 0, Widest);
    }
}

template <auto Condition, auto Field, int Widest>
void with_fade(Parser& parser, Draft<TerrainLayer>& draft) {
    Condition(parser, draft);
    fade<Field, Widest>(parser, draft);
}

void layer_works(Parser& parser, Draft<TerrainLayer>& draft) {
    using enum TerrainLayer::Works;
    static const KeywordTable<TerrainLayer::Works> kinds{
        {"roads", kEvery, roads}, {"streets", kEvery, streets}, {"plots", kEvery, plots}};
    if (const auto* row = parser.choice(kinds, "place for a layer")) {
        draft.value.works = row->value;
    }
}

const KeywordTable<Statement<Draft<TerrainLayer>>>& layer_keywords() {
    using T = TerrainLayer;
    constexpr auto kSlope = &range<T, &T::slope, limits_within, 0, 90>;
    constexpr auto kHeight = &range<T, &T::height, limits_within, -kHighest, kHighest>;
    static const KeywordTable<Statement<Draft<T>>> table{
        {"textureSize", kEvery, {&number<T, &T::texture_size, 1>, "texture size"}},
        {"slope", kEvery, {&with_fade<kSlope, &T::slope_fade, 90>, "slope"}},
        {"height", kEvery, {&with_fade<kHeight, &T::height_fade, kHighest>, "height"}},
        {"on", kEvery, {&with_fade<&layer_works, &T::works_fade, 4096>, "place"}},
        {"threshold", kEvery, {&with_fade<&number<T, &T::threshold, 0, 1>, &T::threshold_fade, 1>, "threshold"}},
        {"coverMap", kEvery, {&image<T>, "pattern"}},
        {"noise", kEvery, {&noise<T>, "pattern"}},
        {"octaves", kEvery, {&octaves<T>, "octaves"}},
        {"gain", kEvery, {&gain<T>, "gain"}},
        {"lacunarity", kEvery, {&lacunarity<T>, "lacunarity"}},
        {"seed", kEvery, {&seed<T>, "seed"}},
    };
    return table;
}

/// A layer with no texture size of its own is left with 0, since the terrain's may yet follow.
void terrain_layer(Parser& parser, Draft<Terrain>& terrain) {
    const Rule& rule = rules::kInvalidTerrain;
    const Span span = parser.keyword().span;
    Draft<TerrainLayer> draft{{.material = reference_to(parser, DeclType::material, "a material"), .texture_size = 0}};
    if (!parser.lexer().peek().is('{')) {
        parser.expect('{');
        return;
    }
    const Setters setters = read_statements(parser, layer_keywords(), "layer keyword", rule, draft, Extent::block);
    settle_noise(parser, setters, draft.noise, draft.value.pattern);
    constexpr std::array kConditions{"slope", "height", "place", "pattern"};
    if (draft.value.threshold && !setters.contains("pattern")) {
        parser.reject(rule, span, "this layer has a threshold but no pattern; add a line such as 'noise plain 4096'");
    } else if (parser.accepted() &&
               std::ranges::none_of(kConditions, [&](const char* what) { return setters.contains(what); })) {
        parser.report(rules::kSuspiciousValue, span,
                      "this layer covers the whole terrain; give it a condition, such as 'slope 35 to 90'");
    }
    if (terrain.value.layers.size() == Terrain::kMostLayers) {
        parser.reject(rule, span, fmt::format("a terrain may have only {} layers", Terrain::kMostLayers));
    }
    terrain.value.layers.push_back(std::move(draft.value));
}

void hole_map(Parser& parser, Draft<Terrain>& draft) {
    draft.value.hole_map = file_path(parser, "an image", &References::exact_image);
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
        {"layer", kEvery, {&terrain_layer, {}}},
        {"holeMap", kEvery, {&hole_map, "holes"}},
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
    for (TerrainLayer& layer : terrain.layers) {
        layer.texture_size = layer.texture_size > 0 ? layer.texture_size : terrain.texture_size;
    }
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
