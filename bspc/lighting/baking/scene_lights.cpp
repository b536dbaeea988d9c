#include "lighting/baking/scene_lights.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "decl/text.hpp"
#include "lighting/baking/emitter_tree.hpp"
#include "textures/bake.hpp"

namespace bspc::baking {
namespace {

/// In units: the size of the patches of a surface that each get a lamp.
constexpr float kLampPatch = 128;
/// q3map2 gives a splash of all a surface's light this many times the surface's radiance and area.
constexpr float kSplashScale = 1.0F / 3;
/// A surface that is drawn darker than this is taken to give no light.
constexpr float kFaintestGlow = 0.02F;

std::optional<Color> mean_of_image(const std::string& name, const Context& context) {
    if (name.empty() || context.options.files == nullptr) {
        return std::nullopt;
    }
    const std::array requests{TextureRequest{{{decl::ImageFunction::file, name}}, TextureUse::data}};
    const BakedTextures baked = bake_textures(requests, *context.options.files, context.library.dialect(),
                                              {.compress = false, .cache = context.options.cache});
    const std::vector<std::uint8_t>& texel = baked.textures[0].levels.back();
    return baked.textures[0].placeholder ? std::nullopt : std::optional(Color(texel[0], texel[1], texel[2]));
}

struct LampPatch {
    Vec3f centre = Vec3f::Zero();
    Vec3f normal = Vec3f::Zero();
    float area = 0;
};

std::vector<LampPatch> patches_of(std::span<const Emitter> triangles) {
    std::map<std::array<int, 6>, std::vector<std::array<Vec3f, 3>>> cells;
    for (const auto& [corners, radiance] : subdivide(triangles, kLampPatch / 2)) {
        const Eigen::Array3i cell =
            ((corners[0] + corners[1] + corners[2]).array() / (3 * kLampPatch)).floor().cast<int>();
        const Eigen::Array3i facing = area_vector(corners).normalized().array().round().cast<int>();
        cells[{cell.x(), cell.y(), cell.z(), facing.x(), facing.y(), facing.z()}].push_back(corners);
    }
    std::vector<LampPatch> patches;
    for (const auto& pieces : cells | std::views::values) {
        const auto middle = [](const std::array<Vec3f, 3>& corners) {
            return Vec3f((corners[0] + corners[1] + corners[2]) / 3);
        };
        LampPatch patch;
        for (const std::array<Vec3f, 3>& piece : pieces) {
            patch.area += area_vector(piece).norm() / 2;
            patch.centre += area_vector(piece).norm() / 2 * middle(piece);
        }
        if (patch.area > 0) {
            // Two surfaces may share a cell, with a wall between them.
            const Vec3f mean = patch.centre / patch.area;
            const auto& central =
                std::ranges::min(pieces, {}, [&](const auto& piece) { return (middle(piece) - mean).norm(); });
            patch.normal = area_vector(central).normalized();
            const Vec3f level = mean - patch.normal.dot(mean - middle(central)) * patch.normal;
            const bool is_near = (level - middle(central)).squaredNorm() < area_vector(central).norm();
            patch.centre = (is_near ? level : middle(central)) + kLift * patch.normal;
            patches.push_back(patch);
        }
    }
    return patches;
}

/// The names that entities' `target` keys give. Triggering an id Tech 4 light switches it.
std::set<std::string> targeted_names(const formats::Map& map) {
    std::set<std::string> names;
    for (const formats::MapEntity& entity : map.entities) {
        for (const formats::MapEntity::Property& property : entity.properties) {
            if (decl::starts_with_ignoring_case(property.key, "target")) {
                names.insert(decl::to_lower(property.value));
            }
        }
    }
    names.erase("");
    return names;
}

}  // namespace

SceneLightsBuilder::SceneLightsBuilder(const bmap::Map& map, const MapSource& source, const LightSources& sources,
                                       std::span<const MaterialLight> materials, const Context& context)
    : map_(map),
      source_(source),
      sources_(sources),
      materials_(materials),
      glows_(materials.size()),
      lights_{.lamps = sources.lamps,
              .suns = sources.suns,
              .ambience = sources.ambience,
              .model = sources.model,
              .styles = sources.styles.size()} {
    for (std::size_t index = 0; index < glows_.size(); ++index) {
        MaterialGlow& glow = glows_[index];
        if (const auto told = sources.glows.find(source.materials.id_of(map.text(map.materials[index].name)));
            told != sources.glows.end()) {
            glow.told = &told->second;
            const Color color = glow.told->color
                                    ? *glow.told->color
                                    : mean_of_image(glow.told->image, context).value_or(materials[index].hue);
            glow.color = color.maxCoeff() > 0 ? Color(color / color.maxCoeff()) : Color::Ones();
            glow.radiance = glow.told->brightness * glow.color;
        } else if (!sources.is_for_lightmaps &&
                   (materials[index].finish.is_sky || materials[index].glow.maxCoeff() > kFaintestGlow)) {
            glow.radiance = materials[index].glow;
        }
    }
}

void SceneLightsBuilder::add_sky_light(Finish& finish, std::optional<std::uint32_t> material) const {
    const MaterialGlow none;
    const MaterialGlow& glow = material ? glows_[*material] : none;
    // A sun in its shader makes a surface sky.
    finish.is_sky =
        finish.is_sky || (glow.told != nullptr && (!glow.told->suns.empty() || glow.told->sky_brightness > 0));
    if (finish.is_sky) {
        const Ambience& ambience = sources_.ambience;
        // Worldspawn's keys take the place of the light that a sky is only seen to give.
        const bool is_overridden = glow.told == nullptr && !(ambience.sky_above + ambience.sky_below).isZero(0);
        const Color own = is_overridden ? Color::Zero() : glow.radiance;
        finish.albedo = Color::Zero();
        finish.sky_below = ambience.sky_below + own;
        finish.sky_above =
            ambience.sky_above + own + (glow.told != nullptr ? glow.told->sky_brightness : 0) * glow.color;
    }
}

void SceneLightsBuilder::add_surface(std::uint32_t material, const Mesh& mesh, bmap::Range triangles) {
    MaterialGlow& glow = glows_[material];
    glow.is_drawn = true;
    Finish finish{.is_sky = materials_[material].finish.is_sky};
    add_sky_light(finish, material);
    if (finish.is_sky || (glow.told == nullptr && glow.radiance.isZero(0))) {
        return;
    }
    for (const std::uint32_t triangle : triangles.indices()) {
        const auto [a, b, c] = mesh.corners_of(triangle);
        glow.triangles.push_back({{a, b, c}, glow.radiance});
        if (materials_[material].finish.is_two_sided) {
            glow.triangles.push_back({{a, c, b}, glow.radiance});
        }
    }
}

void SceneLightsBuilder::add_surface_lamps(const MaterialGlow& glow) {
    const Glow& told = *glow.told;
    for (const auto& [centre, normal, area] : patches_of(glow.triangles)) {
        for (Lamp lamp : told.lamps) {
            const auto offset = static_cast<float>(std::exchange(lamp.position, centre.cast<double>()).z());
            if (lamp.cone && lamp.cone->axis.isZero(0)) {
                lamp.cone->axis = normal;
            }
            lights_.surface_lamps.push_back({lamp, offset * normal});
        }
        if (told.splash * told.brightness > 0) {
            const Lamp splash{
                centre.cast<double>(),
                told.splash * kSplashScale * area * glow.radiance,
                {Falloff::Kind::inverse_square, 1, 0, std::max(told.splash_distance, std::sqrt(area) / 2)}};
            lights_.surface_lamps.push_back({splash, told.splash_distance * normal});
        }
    }
}

void SceneLightsBuilder::add_volume_lights(const Vec3& origin) {
    const std::set<std::string> targeted = targeted_names(source_.map());
    for (const bmap::Light& light : map_.lights) {
        const auto entity = static_cast<int>(map_.entities[light.entity].number);
        const EntityKeys keys(source_.map(), entity);
        const bool may_change = (light.flags & bmap::Light::kStartsOff) != 0 || keys.has("bind") ||
                                targeted.contains(decl::to_lower(keys.text("name")));
        if (!may_change && !source_.input->point_lights.contains(entity)) {
            std::ranges::move(volume_lights(map_, light, origin), std::back_inserter(lights_.volumes));
        }
    }
}

SceneLights SceneLightsBuilder::finish(const Vec3& origin) {
    for (Lamp& lamp : lights_.lamps) {
        lamp.position = (lamp.position - origin).cwiseMax(-kEndless).cwiseMin(kEndless);
    }
    for (const MaterialGlow& glow : glows_) {
        if (glow.told != nullptr && glow.is_drawn) {
            std::ranges::copy(glow.told->suns, std::back_inserter(lights_.suns));
            add_surface_lamps(glow);
        }
        if (!glow.radiance.isZero(0)) {
            std::ranges::copy(glow.triangles, std::back_inserter(lights_.emitters));
        }
    }
    add_volume_lights(origin);
    return std::move(lights_);
}

}  // namespace bspc::baking
