#pragma once

// What a material comes to at one moment. There is no GL in here.

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "deforms.hpp"
#include "properties.hpp"
#include "texture_motion.hpp"
#include "vectors.hpp"

namespace renderer {

/// One of the map's textures, and how it is read.
struct Image {
    /// -1 for none.
    std::int32_t texture = -1;
    decl::Wrap wrap = decl::Wrap::repeat;
    decl::Filter filter = decl::Filter::mipmapped;
};

/// The shaders' Stage.
struct StageValue {
    Image image;
    /// Linear.
    Floats4 color{1, 1, 1, 1};
    Transform transform = kNoTransform;
    Floats4 vertex_color{1, 0, 1, 0};
    std::array<float, 2> alpha_test{0, 1};
    Ripple ripple;
};

/// The Dark Mod's parallax stage, with that engine's defaults.
struct Parallax {
    StageValue heights;
    /// Of a black and of a white texel, above the surface, in widths of the image.
    float min = -0.1F;
    float max = 0;
    /// The relief flattens where the tangent of the sight line's angle to the surface is less than about this.
    float grazing_angle = 0.3F;
    float linear_steps = 20;
    float refine_steps = 5;
};

/// What a light falls on.
struct Layer {
    StageValue bump;
    StageValue diffuse{.color = {}};
    StageValue specular{.color = {}};
    Parallax parallax;
    /// It hides the layers before it by its diffuse alpha, and is not added to them.
    bool covers = false;
};

/// Where an unlit stage's coordinates come from. Those from `sky` on are directions in a cube map.
enum class Mapping : std::uint8_t { own_coordinates, sphere, planar, clouds, two_layer_sky, sky, reflection, normal };

struct UnlitStage {
    StageValue value;
    decl::Blend blend;
    /// Bit n is the decl::StageFlag whose number is n.
    std::uint64_t flags = 0;
    float polygon_offset = 0;
    Mapping mapping = Mapping::own_coordinates;
    /// Three columns of three.
    std::array<float, 9> sky_rotation{1, 0, 0, 0, 1, 0, 0, 0, 1};
    /// For Mapping::planar: what gives s from a place in the world, and what gives t.
    std::array<float, 9> planar_axes{};
    /// In units, for Mapping::clouds.
    float cloud_height = 512;
    /// Whether baked light multiplies it: `$lightmap`, and what Quake 3 lights at its vertices.
    bool takes_baked_light = false;
    /// `alphaGen lightingSpecular`.
    bool has_highlight_alpha = false;

    /// Whether nothing that was drawn before it shows through.
    [[nodiscard]] bool covers() const { return blend == decl::Blend{} && value.alpha_test == StageValue{}.alpha_test; }
};

struct Look {
    /// A perforated surface is there where any of these passes.
    std::vector<StageValue> cut_outs;
    std::vector<Layer> layers;
    std::vector<UnlitStage> unlit;
    Deforms deforms;

    [[nodiscard]] bool is_empty() const { return layers.empty() && unlit.empty(); }
};

float to_linear(float srgb);

class Materials {
public:
    explicit Materials(const bmap::Map& map);

    /// Ends the life of every Look.
    void set_time(double seconds);

    /// Whether its look depends on the instance.
    [[nodiscard]] bool reads_parameters(std::uint32_t material) const { return reads_parameters_[material]; }
    /// The image that says most about it, by which draws are sorted; -1 for none.
    [[nodiscard]] std::int32_t main_texture(std::uint32_t material) const { return main_textures_[material]; }

    /// Whether the map is one of a game that blends sRGB values, and clamps a stage's colour.
    [[nodiscard]] bool blends_as_in_quake() const { return blends_as_in_quake_; }

    const Look& look_of(std::uint32_t material, const bmap::Parameters& parameters);

private:
    [[nodiscard]] float evaluate(bmap::Program program);
    [[nodiscard]] StageValue evaluate(const bmap::Stage& stage);
    [[nodiscard]] UnlitStage evaluate_unlit(const bmap::Material& material, const bmap::Stage& stage);
    [[nodiscard]] Parallax evaluate_parallax(const bmap::Stage& stage);
    [[nodiscard]] Look evaluate_stages(const bmap::Material& material, std::span<const bmap::Stage* const> stages);
    [[nodiscard]] Look evaluate(const bmap::Material& material);
    [[nodiscard]] float time() const { return variables_[static_cast<std::size_t>(decl::Variable::time)]; }

    const bmap::Map& map_;
    bool blends_as_in_quake_;
    std::vector<bool> reads_parameters_;
    std::vector<std::int32_t> main_textures_;
    std::array<float, decl::kBuiltInVariableCount> variables_ = decl::default_variables();
    std::vector<float> stack_;
    std::map<std::pair<std::uint32_t, bmap::Parameters>, Look> looks_;
};

}  // namespace renderer
