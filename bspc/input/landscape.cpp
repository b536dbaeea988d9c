#include "input/landscape.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "decl/rules.hpp"
#include "decl/text.hpp"
#include "geometry/plane.hpp"
#include "input/draws.hpp"
#include "input/entity_keys.hpp"
#include "input/key_reader.hpp"

namespace bspc {
namespace {

/// The most objects that the rule can put on the terrain, to which its time and memory are in proportion.
double count_places(const decl::Scatter& rule, const decl::Terrain& terrain) {
    return std::ceil(terrain.extent[0] / plot_size(rule)) * std::ceil(terrain.extent[1] / plot_size(rule));
}

/// In all of a map's terrains together.
constexpr double kMostCells = double{decl::Terrain::kMostCells} * decl::Terrain::kMostCells;
constexpr double kMostPlaces = 8'000'000;

class Reader {
public:
    Reader(const formats::Map& map, const ModelSources& sources, const decl::Library& library,
           const formats::GameFiles* files, Scene& scene, Faults& faults)
        : map_(map),
          library_(library),
          scene_(scene),
          faults_(faults),
          reader_(rules::kBadTerrain, sources, library, files, scene, faults) {}

    [[nodiscard]] bool has_failed() const { return reader_.has_failed(); }

    PlacedTerrain terrain(int entity, bool wants_scatter) {
        reader_.move_to(entity, "terrain");
        const EntityKeys keys(map_, entity);
        PlacedTerrain placed{.entity = entity, .origin = keys.vector("origin").value_or(Vec3::Zero())};
        if (keys.text("terrain").empty()) {
            reader_.fail("this entity names no terrain; give it a 'terrain' key");
        } else if (reader_.take(library_.terrain(keys.text("terrain")), decl::DeclType::terrain, placed.declaration) &&
                   fits(placed)) {
            placed.pattern = reader_.pattern(placed.declaration.pattern, placed.declaration.pattern.seed);
            scene_.materials.push_back({placed.declaration.material, entity, reader_.key()});
            add_layers(placed);
            placed.hole_pattern = reader_.pattern({.image = placed.declaration.hole_map}, 0);
            add_scatters(placed, wants_scatter);
        }
        for (const std::string_view key : {"angle", "angles", "rotation"}) {
            if (keys.has(key) && axes_of(keys, "rotation") != bmap::Placement{}.axes) {
                faults_.report(rules::kInvalidKey, entity, key, "a terrain cannot be turned, so this is ignored");
            }
        }
        return placed;
    }

private:
    bool fits(const PlacedTerrain& placed) {
        const decl::Terrain& terrain = placed.declaration;
        const Vec3 reach(terrain.extent[0] / 2, terrain.extent[1] / 2,
                         std::max(-terrain.height.from, terrain.height.to));
        cells_ += terrain.cells()[0] * terrain.cells()[1];
        if ((placed.origin.cwiseAbs() + reach).maxCoeff() > kCoordinateLimit) {
            reader_.fail(
                fmt::format("the terrain '{}' reaches more than {} units from the map's origin; move it or shrink it",
                            terrain.name, kCoordinateLimit));
        } else if (cells_ > kMostCells) {
            reader_.fail(
                fmt::format("with '{}', the map's terrains have {} cells, but the limit is {}; use larger cells",
                            terrain.name, cells_, kMostCells));
        }
        return !reader_.has_failed();
    }

    void add_layers(PlacedTerrain& terrain) {
        for (const decl::TerrainLayer& layer : terrain.declaration.layers) {
            // A layer's noise would otherwise follow the hills, or another layer, wherever their wavelengths are alike.
            const std::uint64_t seed = mixed_with_text(mixed(0, layer.pattern.seed), layer.material);
            terrain.layer_patterns.push_back(reader_.pattern(layer.pattern, seed));
            scene_.materials.push_back({layer.material, reader_.entity(), reader_.key()});
        }
    }

    void add_scatters(PlacedTerrain& terrain, bool wants_objects) {
        for (const auto& [key, value, span] : map_.entities[reader_.entity()].properties) {
            reader_.move_to(terrain.entity, key);
            std::istringstream names(decl::starts_with_ignoring_case(key, "scatter") ? value : "");
            for (std::string name; names >> name;) {
                add_scatter(terrain, name, wants_objects);
            }
        }
    }

    void add_scatter(PlacedTerrain& terrain, const std::string& name, bool wants_objects) {
        PlacedScatter scatter;
        if (!reader_.take(library_.scatter(name), decl::DeclType::scatter, scatter.rule)) {
            return;
        }
        const decl::Scatter& rule = scatter.rule;
        if (std::ranges::any_of(terrain.scatters, [&](const auto& other) { return other.rule.name == rule.name; })) {
            faults_.report(rules::kInvalidKey, reader_.entity(), reader_.key(),
                           fmt::format("the scatter '{}' is named twice, so the second is ignored", rule.name));
            return;
        }
        places_ += count_places(rule, terrain.declaration);
        if (places_ > kMostPlaces) {
            reader_.fail(
                fmt::format("with '{}', the map has more than {} places for scattered objects; lower a density",
                            rule.name, kMostPlaces));
            return;
        }
        scatter.pattern = reader_.pattern(rule.pattern, rule.pattern.seed);
        for (std::size_t i = 0; wants_objects && i < rule.objects.size(); ++i) {
            scatter.variants.push_back(reader_.variant_of(rule.objects[i].object));
        }
        terrain.scatters.push_back(std::move(scatter));
    }

    const formats::Map& map_;
    const decl::Library& library_;
    Scene& scene_;
    Faults& faults_;
    KeyReader reader_;
    double cells_ = 0;
    double places_ = 0;
};

bool is_near_any(const Foundation& foundation, std::span<const PlacedTerrain> terrains) {
    return std::ranges::any_of(terrains, [&](const PlacedTerrain& terrain) {
        const Vec2 half_extent = Vec2(terrain.declaration.extent[0], terrain.declaration.extent[1]) / 2;
        const Vec2 offset = (foundation.origin - terrain.origin).head<2>().cwiseAbs();
        return (offset - half_extent).cwiseMax(0).norm() <= foundation.half_size.norm();
    });
}

}  // namespace

std::optional<Foundation> read_rectangle(const formats::Map& map, int entity, std::string_view what, Faults& faults) {
    constexpr double kDefaultFalloff = 256;
    const EntityKeys keys(map, entity, &faults);
    const std::vector<double> size = keys.numbers("size", 2).value_or(std::vector<double>(2));
    if (size[0] <= 0 || size[1] <= 0) {
        faults.report(rules::kInvalidKey, entity, "size",
                      fmt::format("a {} needs a 'size' such as '512 256', so this one is ignored", what));
        return std::nullopt;
    }
    const Vec2 direction = from_floats(axes_of(keys, "rotation")[0]).head<2>();
    return Foundation{EntityKeys(map, entity).vector("origin").value_or(Vec3::Zero()),
                      direction.isZero() ? Vec2::UnitX() : direction.normalized(), Vec2(size[0], size[1]) / 2,
                      std::max(0.0, keys.number("falloff").value_or(kDefaultFalloff))};
}

std::optional<Landscape> read_landscape(const formats::Map& map, const ModelSources& sources,
                                        const decl::Library& library, const formats::GameFiles* files,
                                        bool wants_scatter, Scene& scene, Faults& faults) {
    Reader reader(map, sources, library, files, scene, faults);
    Landscape landscape;
    for (const int entity : sources.entities) {
        if (EntityKeys(map, entity).is_a("misc_terrain")) {
            landscape.terrains.push_back(reader.terrain(entity, wants_scatter));
        }
    }
    for (const int entity : sources.entities) {
        const bool is_wanted = !reader.has_failed() && EntityKeys(map, entity).is_a("misc_foundation");
        if (const auto foundation = is_wanted ? read_rectangle(map, entity, "foundation", faults) : std::nullopt) {
            landscape.foundations.push_back(*foundation);
            if (!is_near_any(*foundation, landscape.terrains)) {
                faults.report(decl::rules::kSuspiciousValue, entity, "origin",
                              "this foundation is on no terrain, so it does nothing; move it onto one");
            }
        }
        const bool is_hole = EntityKeys(map, entity).is_a("misc_hole");
        if (const auto rectangle = is_hole ? read_rectangle(map, entity, "hole", faults) : std::nullopt) {
            landscape.holes.push_back({entity, *rectangle});
        }
    }
    return reader.has_failed() ? std::nullopt : std::optional(std::move(landscape));
}

}  // namespace bspc
