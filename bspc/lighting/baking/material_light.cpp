#include "lighting/baking/material_light.hpp"

#include <algorithm>
#include <cstring>

#include "base/lists.hpp"
#include "decl/maths.hpp"
#include "formats/bmap_baked_light.hpp"
#include "formats/bmap_light.hpp"
#include "formats/bmap_properties.hpp"
#include "formats/bmap_textures.hpp"

namespace bspc::baking {
namespace {

using decl::BlendFactor;
using decl::MaterialFlag;
using decl::StageKind;

/// What a surface whose image is missing reflects, in sRGB.
constexpr float kUnknownGrey = 0.5F;
/// So that the bounces of a white room come to an end.
constexpr float kMostAlbedo = 0.95F;
/// ericw-tools bounces light once, off a middle grey however dark the texture is. The many bounces off a surface that
/// reflects this much add as much.
constexpr float kLeastEricwAlbedo = 1.0F / 3;
/// The engines double a light's sRGB colour. The renderer takes that for this factor in linear light.
constexpr float kVolumeLightScale = 4;

/// In texels: the largest level that is read for a mean, and for a picture.
constexpr std::uint32_t kSideForMean = 16;
constexpr std::uint32_t kSideForPicture = 128;

float to_linear(float srgb) {
    return srgb <= 0.04045F ? std::max(srgb, 0.0F) / 12.92F : maths::pow((srgb + 0.055F) / 1.055F, 2.4F);
}

float to_srgb(float linear) {
    return linear <= 0.0031308F ? linear * 12.92F : 1.055F * maths::pow(linear, 1 / 2.4F) - 0.055F;
}

/// One face of the finest level that is no larger than `side`. It is empty for a texture that is missing,
/// or is not one of 8-bit colours.
formats::Image picture_of(const bmap::Map& map, std::int32_t index, std::uint32_t side, std::uint32_t face = 0) {
    using enum bmap::Texture::Format;
    if (index < 0 || (map.textures[index].flags & bmap::Texture::kPlaceholder) != 0 ||
        map.textures[index].format == bc5 || map.textures[index].format == rgb9e5) {
        return {};
    }
    const bmap::Texture& texture = map.textures[index];
    std::uint32_t level = 0;
    while (std::max(texture.width, texture.height) >> level > side) {
        ++level;
    }
    const auto [width, height, size] = bmap::level_size(texture, level);
    const std::string bytes = bmap::read_level(map, index, level).bytes.substr(size / texture.faces * face);
    if (texture.format != rgba8) {
        return formats::decode_blocks(bytes, width, height, texture.format == bc3);
    }
    formats::Image image{width, height, std::vector<formats::Rgba>(std::size_t{width} * height)};
    std::memcpy(image.pixels.data(), bytes.data(), size / texture.faces);
    return image;
}

/// Of a texture of high range, from its coarsest level, which has one texel for each face.
Color mean_of_hdr(const bmap::Map& map, std::int32_t index) {
    const bmap::Texture& texture = map.textures[index];
    std::vector<bmap::PackedLight> texels(texture.faces);
    std::memcpy(texels.data(), bmap::read_level(map, index, texture.levels.count - 1).bytes.data(),
                std::span(texels).size_bytes());
    Color sum = Color::Zero();
    for (const bmap::PackedLight texel : texels) {
        sum += Color(bmap::unpack_light(texel).data());
    }
    return sum / static_cast<float>(texture.faces);
}

/// Works out stages as they are when a level starts.
class StageReader {
public:
    explicit StageReader(const bmap::Map& map, std::span<const float> parameters = {}) : map_(map) {
        std::ranges::copy(parameters, variables_.begin() + static_cast<std::size_t>(decl::Variable::parm0));
    }

    [[nodiscard]] float value_of(bmap::Program program) const {
        constexpr float kLargest = 1000;
        std::vector<float> stack(program.count);
        const float value = decl::evaluate(program.of(map_.instructions), {variables_, map_.tables}, stack);
        return std::isfinite(value) ? std::clamp(value, -kLargest, kLargest) : 0;
    }

    [[nodiscard]] bool is_on(const bmap::Stage& stage) const { return value_of(stage.condition) != 0; }

    [[nodiscard]] bool varies(bmap::Program program) const {
        return std::ranges::any_of(program.of(map_.instructions), [](const decl::Instruction& each) {
            const auto variable = static_cast<decl::Variable>(each.operand);
            return each.opcode == decl::Opcode::variable &&
                   (variable == decl::Variable::time || variable == decl::Variable::sound);
        });
    }

    [[nodiscard]] bool flickers(const bmap::Stage& stage) const {
        return varies(stage.condition) || varies(stage.color[0]) || varies(stage.color[1]) || varies(stage.color[2]);
    }

    /// Linear.
    [[nodiscard]] Color tint_of(const bmap::Stage& stage) const {
        return Color(value_of(stage.color[0]), value_of(stage.color[1]), value_of(stage.color[2]))
            .unaryExpr(&to_linear);
    }

    /// Linear, with its tint. Nothing if its image is missing.
    [[nodiscard]] std::optional<Color> mean_of(const bmap::Stage& stage) const {
        if (stage.texture >= 0 && map_.textures[stage.texture].format == bmap::Texture::Format::rgb9e5) {
            return mean_of_hdr(map_, stage.texture) * tint_of(stage);
        }
        Color sum = Color::Zero();
        float count = 0;
        for (std::uint32_t face = 0; stage.texture >= 0 && face < map_.textures[stage.texture].faces; ++face) {
            for (const formats::Rgba& pixel : picture_of(map_, stage.texture, kSideForMean, face).pixels) {
                sum += (Color(pixel[0], pixel[1], pixel[2]) / 255).unaryExpr(&to_linear);
                ++count;
            }
        }
        return count > 0 ? std::optional<Color>(sum / count * tint_of(stage)) : std::nullopt;
    }

private:
    const bmap::Map& map_;
    std::array<float, decl::kBuiltInVariableCount> variables_ = decl::default_variables();
};

bool is_lightmap_stage(const bmap::Map& map, const bmap::Stage& stage) {
    return map.text(stage.image) == "$lightmap";
}

/// The mean linear colours of a material's stages, by what they do.
struct StageColors {
    /// The layers of a terrain each cover a part of it.
    std::vector<Color> diffuse;
    /// The first that is drawn unlit and is not added. In Quake 3, a lightmap multiplies it.
    std::optional<Color> base;
    Color added = Color::Zero();
    Color steadily_added = Color::Zero();
    bool takes_light = false;
};

StageColors colors_of(const bmap::Map& map, const bmap::Material& material) {
    const StageReader reader(map);
    StageColors colors;
    for (const bmap::Stage& stage : material.stages.of(map.stages)) {
        const bool is_lightmap = is_lightmap_stage(map, stage);
        colors.takes_light = colors.takes_light || is_lightmap || stage.kind == StageKind::diffuse;
        const bool shows = stage.kind == StageKind::diffuse || stage.kind == StageKind::unlit ||
                           stage.kind == StageKind::glow || stage.kind == StageKind::skybox;
        const std::optional<Color> mean =
            shows && !is_lightmap && reader.is_on(stage) ? reader.mean_of(stage) : std::nullopt;
        if (!mean) {
            continue;
        }
        if (stage.kind == StageKind::diffuse) {
            colors.diffuse.push_back(*mean);
        } else if (stage.kind == StageKind::glow ||
                   (stage.source_factor == BlendFactor::one && stage.destination_factor == BlendFactor::one)) {
            // A reflection is no light of the surface's own.
            const bool is_own = stage.tex_gen == decl::TexGen::none || stage.tex_gen == decl::TexGen::skybox;
            colors.added += is_own ? *mean : Color::Zero();
            colors.steadily_added += is_own && !reader.flickers(stage) ? *mean : Color::Zero();
        } else if (!colors.base) {
            colors.base = mean;
        }
    }
    return colors;
}

std::optional<CutOut> cut_out_of(const bmap::Map& map, const bmap::Material& material) {
    const StageReader reader(map);
    for (const bmap::Stage& stage : material.stages.of(map.stages)) {
        if (stage.alpha_test.count > 0 && reader.is_on(stage)) {
            // What is missing lets all light through, since a fence mostly does.
            formats::Image image = picture_of(map, stage.texture, kSideForPicture);
            return image.pixels.empty() ? CutOut{{1, 1, {{0, 0, 0, 0}}}}
                                        : CutOut{std::move(image), reader.value_of(stage.alpha_test),
                                                 bmap::has_flag(stage.flags, decl::StageFlag::inverse_alpha_test)};
        }
    }
    return std::nullopt;
}

/// The texture's sRGB colour, made no darker than ericw-tools takes it to be.
Color ericw_albedo(const Color& linear) {
    const Color color = linear.unaryExpr(&to_srgb);
    return color.mean() > 0 ? Color(color * std::max(kLeastEricwAlbedo / color.mean(), 1.0F)) : color;
}

}  // namespace

Color mean_color(const formats::Image& image) {
    const auto color_of = [](const formats::Rgba& pixel) { return Color(pixel[0], pixel[1], pixel[2]); };
    return sum_of(image.pixels, Color(Color::Zero()), color_of) / (255.0F * static_cast<float>(image.pixels.size()));
}

MaterialLight material_light(const bmap::Map& map, const bmap::Material& material, const LightModel& model) {
    const StageColors colors = colors_of(map, material);
    const bool is_solid = material.coverage != decl::Coverage::translucent;
    const bool is_drawn = material.stages.count > 0 && !bmap::has_flag(material.flags, MaterialFlag::no_draw);
    const bool faces_the_eye =
        std::ranges::any_of(std::array{"sprite", "tube", "flare", "particle", "particle2", "autoSprite", "autoSprite2"},
                            [&](const char* deform) { return bmap::has_property(map, material.deforms, deform); });
    MaterialLight light;
    Finish& finish = light.finish;
    finish.is_sky = bmap::is_sky(material.flags, material.sort, material.stages.of(map.stages)) ||
                    bmap::has_property(map, material.properties, "skyParms");
    finish.is_two_sided = material.cull == decl::Cull::two_sided;
    if (material.coverage == decl::Coverage::perforated && !finish.is_sky) {
        finish.cut_out = cut_out_of(map, material);
    }
    light.casts_shadow = !bmap::has_flag(material.flags, MaterialFlag::no_shadows) ||
                         bmap::has_flag(material.flags, MaterialFlag::force_shadows);
    light.is_lit = is_drawn && !finish.is_sky && !faces_the_eye && (is_solid || colors.takes_light);
    // A wall stops bounced light even if it casts no shadow. A decal lies on a wall, and leaves that to it.
    light.stops_light = finish.is_sky || (!faces_the_eye && material.polygon_offset == 0 &&
                                          (light.casts_shadow || material.coverage == decl::Coverage::opaque));

    std::optional<Color> surface = colors.base;
    if (!colors.diffuse.empty()) {
        surface =
            sum_of(colors.diffuse, Color(Color::Zero()), std::identity{}) / static_cast<float>(colors.diffuse.size());
    }
    if (light.is_lit) {
        const Color albedo = surface.value_or(Color::Constant(to_linear(kUnknownGrey)));
        finish.albedo = (model.bounce_scale * (model.reflects_srgb ? ericw_albedo(albedo) : albedo)).min(kMostAlbedo);
    }
    // Fog, flames and shafts of light are added too, and give no light.
    if (is_drawn && is_solid) {
        light.glow = colors.steadily_added + (colors.takes_light ? Color::Zero() : colors.base.value_or(Color::Zero()));
    }
    light.hue = (colors.added.maxCoeff() > 0 && !finish.is_sky ? colors.added : Color(surface.value_or(Color::Ones())))
                    .unaryExpr(&to_srgb);
    return light;
}

std::vector<VolumeLight> volume_lights(const bmap::Map& map, const bmap::Light& light, const Vec3& origin) {
    const bmap::Material& material = map.materials[light.material];
    constexpr std::array kNoSource{MaterialFlag::fog_light, MaterialFlag::blend_light};
    if (material.spectrum != 0 ||
        std::ranges::any_of(kNoSource, [&](auto flag) { return bmap::has_flag(material.flags, flag); })) {
        return {};
    }
    const bmap::LightVolume volume = bmap::volume_of(light);
    VolumeLight shape{.is_parallel = light.kind == bmap::Light::Kind::parallel};
    if (bmap::has_flag(material.flags, MaterialFlag::ambient_light)) {
        shape.spread = VolumeLight::Spread::ambient;
    } else if (bmap::passes_walls(map, light)) {
        shape.spread = VolumeLight::Spread::through_walls;
    }
    int row = 0;
    for (const bmap::Plane& plane : {volume.s, volume.t, volume.falloff, volume.q}) {
        const Vec3 normal(plane.data());
        shape.to_light.row(row++) << normal.transpose().cast<float>(), to_finite_float(plane[3] + normal.dot(origin));
    }
    shape.source = (to_vector(volume.source) - (shape.is_parallel ? Vec3::Zero() : origin)).cast<float>();
    const Vec3 centre = to_vector(volume.bounds.centre) - origin;
    shape.bounds = {(centre - to_vector(volume.bounds.half_size())).cast<float>(),
                    (centre + to_vector(volume.bounds.half_size())).cast<float>()};

    const auto stages = material.stages.of(map.stages);
    // XreaL names its falloff in a stage.
    const auto falloff = std::ranges::find(stages, StageKind::attenuation_z, &bmap::Stage::kind);
    shape.falloff =
        picture_of(map, falloff != stages.end() ? falloff->texture : material.falloff_texture, kSideForPicture);
    if (shape.falloff.pixels.empty() && light.kind == bmap::Light::Kind::projected) {
        shape.falloff = {1, 1, {{255, 255, 255, 255}}};
    }
    const StageReader reader(map, light.parameters);
    std::vector<VolumeLight> lights;
    for (const bmap::Stage& stage : stages) {
        const bool moves = std::ranges::any_of(
            stage.transforms.of(map.transforms),
            [&](const bmap::TextureTransform& each) { return reader.varies(each.s) || reader.varies(each.t); });
        if (stage.kind != StageKind::attenuation_z && stage.texture >= 0 && reader.is_on(stage) &&
            !reader.flickers(stage) && !moves) {
            lights.push_back(shape);
            lights.back().color = kVolumeLightScale * reader.tint_of(stage);
            lights.back().image = picture_of(map, stage.texture, kSideForPicture / 2);
            if (map.textures[stage.texture].faces > 1) {
                lights.back().color = kVolumeLightScale * reader.mean_of(stage).value_or(reader.tint_of(stage));
                lights.back().image = {};
            }
        }
    }
    return lights;
}

}  // namespace bspc::baking
