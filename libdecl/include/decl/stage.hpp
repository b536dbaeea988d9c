#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "decl/expression.hpp"
#include "decl/flags.hpp"
#include "decl/image.hpp"

namespace decl {

/// A keyword that serves one engine's feature or one tool, with its checked arguments in the order written.
struct Property {
    using Argument = std::variant<float, std::string, Expression, Image>;

    std::string keyword;  ///< In its usual spelling, whichever was written.
    std::vector<Argument> arguments;
};

enum class StageKind : std::uint8_t {
    unlit,
    bump,
    diffuse,
    specular,
    // XreaL's
    glow,
    reflection,
    refraction,
    dispersion,
    skybox,
    screen,
    portal,
    heat_haze,
    liquid,
    attenuation_xy,
    attenuation_z,
    // The Dark Mod's
    parallax,  ///< A height map that shifts the other lit stages.
};

enum class BlendFactor : std::uint8_t {
    zero,
    one,
    source_color,
    one_minus_source_color,
    source_alpha,
    one_minus_source_alpha,
    destination_color,
    one_minus_destination_color,
    destination_alpha,
    one_minus_destination_alpha,
    source_alpha_saturate,
};

struct Blend {
    BlendFactor source = BlendFactor::one;
    BlendFactor destination = BlendFactor::zero;

    bool operator==(const Blend&) const = default;
};

enum class StageFlag : std::uint8_t {
    mask_red,
    mask_green,
    mask_blue,
    mask_alpha,
    mask_depth,
    ignore_alpha_test,
    ignore_depth,
    depth_write,
    inverse_alpha_test,  ///< Alpha must be below the threshold, not above it.
    generated,           ///< The picture is a video, a view or a program's output, named among the properties.
    implicit,            ///< The engine adds this stage; nobody wrote it.
};

enum class VertexColor : std::uint8_t { ignore, modulate, inverse_modulate };

enum class TexGen : std::uint8_t {
    none,
    normal,
    reflect,
    reflect2,
    skybox,
    wobble_sky,
    screen,
    screen2,
    glass_warp,
    environment,
    lightmap,
    vector,
};

struct TextureTransform {
    /// `center_scale`, `shear` and `rotate` pivot on (0.5, 0.5).
    enum class Kind : std::uint8_t { translate, scale, center_scale, shear, rotate };

    Kind kind = Kind::translate;
    Expression s;  ///< For `rotate`, the number of turns.
    Expression t;
};

/// A custom GPU program and its inputs.
struct Program {
    struct Parameter {
        int index = 0;
        std::array<Expression, 4> value;
    };
    struct Map {
        int index = 0;
        Texture texture;
    };

    std::string vertex;
    std::string fragment;
    std::vector<Parameter> parameters;
    std::vector<Map> maps;
};

struct Stage {
    StageKind kind = StageKind::unlit;
    Texture texture;  ///< `_default` if none was given.
    Blend blend;
    Flags<StageFlag> flags;
    VertexColor vertex_color = VertexColor::ignore;
    TexGen tex_gen = TexGen::none;
    Expression condition{1};
    std::array<Expression, 4> color{Expression(1), Expression(1), Expression(1), Expression(1)};
    std::optional<Expression> alpha_test;
    std::vector<TextureTransform> transforms;  ///< The last transform acts on the coordinates first.
    float polygon_offset = 0;
    std::optional<Program> program;
    std::vector<Property> properties;

    [[nodiscard]] bool lit() const {
        return kind == StageKind::bump || kind == StageKind::diffuse || kind == StageKind::specular ||
               kind == StageKind::parallax;
    }
};

std::string_view to_string(StageKind kind);
std::string_view to_string(BlendFactor factor);

}  // namespace decl
