#pragma once

// What a material comes to at one moment. There is no GL in here.

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "decl/timed.hpp"
#include "deforms.hpp"
#include "properties.hpp"
#include "stage_code.hpp"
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
    /// Three columns of two.
    std::array<float, 6> transform{1, 0, 0, 1, 0, 0};
    Floats4 vertex_color{1, 0, 1, 0};
    std::array<float, 2> alpha_test{0, 1};
    Ripple ripple;
    /// If it is not null, it gives each instance its own version of some of the above.
    const StageCode* code = nullptr;
    /// Its place in Look::coded_stages, or -1 if it has no code.
    int slot = -1;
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
    /// The same for its shadow, which it casts even when no stage is on.
    std::vector<StageValue> shadow_cut_outs;
    std::vector<Layer> layers;
    std::vector<UnlitStage> unlit;
    Deforms deforms;
    /// Those of all the above that the GPU works out for each instance.
    std::vector<StageValue> coded_stages;

    [[nodiscard]] bool is_empty() const { return layers.empty() && unlit.empty(); }
};

float to_linear(float srgb);

class Materials {
public:
    explicit Materials(const bmap::Map& map);

    /// Ends the life of every Look.
    void set_time(double seconds);

    [[nodiscard]] double time() const { return time_; }

    [[nodiscard]] ParameterUse& parameter_use() { return parameter_use_; }
    /// The image that says most about it, by which draws are sorted; -1 for none.
    [[nodiscard]] std::int32_t main_texture(std::uint32_t material) const { return main_textures_[material]; }

    /// Whether the map is one of a game that blends sRGB values, and clamps a stage's colour.
    [[nodiscard]] bool blends_as_in_quake() const { return blends_as_in_quake_; }

    /// The stages that read one of `on_gpu` come with code, and those parameters' values are not used.
    const Look& look_of(std::uint32_t material, const bmap::Parameters& parameters, ParameterSet on_gpu = {});

private:
    [[nodiscard]] double evaluate_wide(bmap::Program program);
    [[nodiscard]] float evaluate(bmap::Program program) { return static_cast<float>(evaluate_wide(program)); }
    [[nodiscard]] StageValue evaluate(const bmap::Stage& stage, StageRole role);
    [[nodiscard]] UnlitStage evaluate_unlit(const bmap::Material& material, const bmap::Stage& stage);
    [[nodiscard]] Parallax evaluate_parallax(const bmap::Stage& stage);
    [[nodiscard]] Look evaluate_stages(const bmap::Material& material, std::span<const bmap::Stage* const> stages);
    [[nodiscard]] Look evaluate(const bmap::Material& material);
    [[nodiscard]] bool is_switched_on_gpu(const bmap::Stage& stage) const;
    [[nodiscard]] StageValue with_code(StageValue value, const StageCode* code);
    void add_whole_surface(Look& look, const bmap::Material& material, std::span<const bmap::Stage* const> stages);

    const bmap::Map& map_;
    bool blends_as_in_quake_;
    ParameterUse parameter_use_;
    StageCoder coder_;
    std::vector<std::int32_t> main_textures_;
    double time_ = 0;
    /// By material, ParameterSet and the bits of the parameters.
    std::map<std::tuple<std::uint32_t, std::uint64_t, ParameterBits>, Look> looks_;

    // For the look that is being worked out.
    std::array<float, decl::kBuiltInVariableCount> variables_ = decl::default_variables();
    std::vector<decl::TimedValue> stack_;
    ParameterSet on_gpu_;
    std::vector<StageValue> coded_stages_;
};

}  // namespace renderer
