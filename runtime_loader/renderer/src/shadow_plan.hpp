#pragma once

// Shares the budget for shadow maps among a frame's lights. There is no GL in here.

#include <limits>
#include <span>
#include <vector>

#include "renderer/renderer.hpp"
#include "shadow_layers.hpp"

namespace renderer {

/// The shadow of one light in one frame.
struct Shadow {
    static constexpr std::uint32_t kFlashlight = std::numeric_limits<std::uint32_t>::max();
    static constexpr std::size_t kTexelBytes = 4;

    /// Of the map's lights, or kFlashlight.
    std::uint32_t light = 0;
    bmap::Light::Kind kind{};
    bmap::LightVolume volume;
    /// Whether the light is drawn. If not, it needs no map.
    bool is_drawn = false;

    /// In texels, of each layer's side. 0 beyond the budget.
    int size = 0;
    std::vector<ShadowLayer> layers;
};

class ShadowPlanner {
public:
    explicit ShadowPlanner(const loader::World& world);

    /// Gives each shadow its size and its layers. Those do not depend on which lights are drawn, so culling does not
    /// change them. Over the budget, the largest maps are halved first, and then the least important are left out.
    void share_budget(std::span<Shadow> shadows, const Frame& frame) const;

private:
    [[nodiscard]] bool may_be_seen(const Shadow& shadow, const bmap::Point& eye) const;

    const loader::World& world_;
    /// By light: the chunks that its volume touches.
    std::vector<std::vector<std::uint32_t>> chunks_;
    /// 2 where a map may need each layer again, without the casters that are `noSelfShadow`.
    std::size_t copies_;
};

/// Whether any of the map's materials casts shadows, but not on itself.
bool has_casters_that_spare_themselves(const bmap::Map& map);

}  // namespace renderer
