#pragma once

// What a material comes to at one moment. There is no GL in here.

#include <array>
#include <map>
#include <optional>
#include <vector>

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
    std::array<float, 2> vertex_color{1, 0};
    std::array<float, 2> alpha_test{0, 1};
};

/// What a light falls on.
struct Layer {
    StageValue bump;
    StageValue diffuse{.color = {}};
    StageValue specular{.color = {}};
};

/// Where an unlit stage's coordinates come from.
enum class Mapping : std::uint8_t { own_coordinates, sphere, sky, reflection, normal };

struct UnlitStage {
    StageValue value;
    decl::Blend blend;
    /// Bit n is the decl::StageFlag whose number is n.
    std::uint64_t flags = 0;
    float polygon_offset = 0;
    Mapping mapping = Mapping::own_coordinates;
    /// Three columns of three.
    std::array<float, 9> sky_rotation{1, 0, 0, 0, 1, 0, 0, 0, 1};
};

struct Look {
    /// A perforated surface is there where any of these passes.
    std::vector<StageValue> cut_outs;
    std::vector<Layer> layers;
    std::vector<UnlitStage> unlit;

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

    const Look& look_of(std::uint32_t material, const bmap::Parameters& parameters);

private:
    [[nodiscard]] float evaluate(bmap::Program program);
    [[nodiscard]] StageValue evaluate(const bmap::Stage& stage);
    [[nodiscard]] UnlitStage evaluate_unlit(const bmap::Stage& stage);
    [[nodiscard]] Look evaluate(const bmap::Material& material);

    const bmap::Map& map_;
    std::vector<bool> reads_parameters_;
    std::vector<std::int32_t> main_textures_;
    std::array<float, decl::kBuiltInVariableCount> variables_ = decl::default_variables();
    std::vector<float> stack_;
    std::map<std::pair<std::uint32_t, bmap::Parameters>, Look> looks_;
};

}  // namespace renderer
