#include <algorithm>
#include <limits>

#include "bmap/checks.hpp"

namespace bmap {
namespace {

void check_atlas(const Map& map, const Bake& bake) {
    const BakedLight& light = map.baked_light;
    const auto is_side = [](std::uint32_t side) { return side > 0 && side <= Bake::kLargestAtlas && side % 4 == 0; };
    const std::size_t texels = std::size_t{bake.width} * bake.height;
    require(is_side(bake.width) && is_side(bake.height) && light.direct.size() == texels &&
                light.bounced.size() == texels && light.directions.size() == texels &&
                (light.live.empty() || light.live.size() == texels),
            "the lightmap's layers do not fill its atlas");
    require(light.coordinates.size() == map.vertices.size(), "not every vertex has lightmap coordinates");
    for (const auto& [s, t] : light.coordinates) {
        require((s == -1 && t == -1) || (std::min(s, t) >= 0 && std::max(s, t) <= 1),
                "a vertex lies outside the lightmap");
    }
}

void check_probes(const std::vector<Probe>& probes, const Bake& bake) {
    const auto [columns, rows, layers] = bake.probe_nodes;
    const double nodes = 1.0 * columns * rows * layers;
    require(bake.probe_spacing > 0 && std::min({columns, rows, layers}) >= 2 &&
                nodes <= std::numeric_limits<std::uint32_t>::max(),
            "the probes' grid has no size, or too many nodes");
    require(std::ranges::is_sorted(probes, {}, &Probe::node) && (probes.empty() || probes.back().node < nodes),
            "a probe is out of order, or outside its grid");
    for (std::size_t i = Probe::kMostAtNode; i < probes.size(); ++i) {
        require(probes[i].node != probes[i - Probe::kMostAtNode].node, "a node has too many probes");
    }
}

template <class Styled>
void check_styled(const std::vector<Styled>& all, std::uint32_t Styled::* place, std::size_t places,
                  std::size_t styles) {
    const auto key_of = [&](const Styled& each) { return std::pair{each.*place, each.style}; };
    require(
        std::ranges::adjacent_find(all, std::greater_equal{}, key_of) == all.end() &&
            std::ranges::all_of(all, [&](const Styled& each) { return each.*place < places && each.style < styles; }),
        "a style's light is out of order, or has no place or style");
}

}  // namespace

void check_baked_light(const Map& map) {
    const auto& [bakes, coordinates, direct, bounced, live, directions, probes, styles, styled_texels, styled_probes] =
        map.baked_light;
    require(styles.size() <= LightStyle::kMost, "it has too many light styles");
    check_styled(styled_texels, &StyledTexel::texel, direct.size(), styles.size());
    check_styled(styled_probes, &StyledProbe::probe, probes.size(), styles.size());
    if (bakes.empty()) {
        require(coordinates.empty() && direct.empty() && bounced.empty() && live.empty() && directions.empty() &&
                    probes.empty() && styles.empty(),
                "it has baked light, and does not say how that is laid out");
        return;
    }
    require(bakes.size() == 1 && bakes[0].gamma > 0 && bakes[0].ceiling > 0,
            "it does not say how to show its baked light");
    check_atlas(map, bakes[0]);
    check_probes(probes, bakes[0]);
}

}  // namespace bmap
