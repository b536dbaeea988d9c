#pragma once

#include <algorithm>
#include <limits>
#include <span>
#include <vector>

#include "formats/bmap_sampling.hpp"
#include "loader/streamer.hpp"
#include "pools.hpp"

namespace loader {

/// The finest fractional levels that a texture's users want. With no user left, only its resident levels are.
struct Demand {
    static constexpr float kNone = std::numeric_limits<float>::max();

    /// It may show from the eye's chunk.
    float now = kNone;
    /// It may soon, so it is worth reading.
    float soon = kNone;
    /// It may again, so it is worth keeping.
    float kept = kNone;

    void join(const Demand& other) {
        now = std::min(now, other.now);
        soon = std::min({soon, other.soon, now});
        kept = std::min({kept, other.kept, soon});
    }

    bool operator==(const Demand&) const = default;
};

/// Follows the users of each texture: the chunks near the eye, the loose instances, and the game.
class TextureDemand {
public:
    TextureDemand(const World& world, const Pools& pools, const StreamerOptions& options);

    /// By texture.
    std::span<const Demand> at(const Point& eye);
    void forget_the_way_here();

    void retain(std::uint32_t texture) { ++retained_.at(texture); }
    void release(std::uint32_t texture);

private:
    [[nodiscard]] double distance_to(std::uint32_t chunk, const Point& eye) const;
    [[nodiscard]] std::uint32_t chunk_for(const Point& eye) const;
    void follow_chunks(const Point& eye);
    void add_rows(std::span<const std::uint32_t> chunks, float Demand::* urgency, float bmap::TextureNeed::* level);
    void add_instance(const Pools::Slot& slot, const Point& eye);

    const World& world_;
    const bmap::Map& map_;
    const Pools& pools_;
    StreamerOptions options_;

    /// The eye's chunk; that and its neighbours within the look-ahead; and those that have been so, until the slack is
    /// used up. The lists ascend.
    std::uint32_t own_ = 0;
    std::vector<std::uint32_t> near_;
    std::vector<std::uint32_t> held_;
    /// By chunk: whether a near one may see it.
    std::vector<bool> may_soon_show_;

    std::vector<std::uint32_t> retained_;
    std::vector<Demand> of_chunks_;
    std::vector<Demand> of_all_;
    std::vector<bmap::Sampling> samplings_;
};

}  // namespace loader
