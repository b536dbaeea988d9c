#pragma once

// Compiles a TestMap, and takes small pictures of it with the real renderer.

#include <functional>
#include <memory>
#include <string>

#include "bspc/support/prop_game.hpp"
#include "bspview/capture.hpp"
#include "bspview/offscreen_context.hpp"

namespace bspview::testing {

using bspc::Vec3;
using bspc::testing::Keys;
using bspc::testing::TestEntity;
using bspc::testing::TestMap;
using formats::Rgba;

constexpr Size kSize{96, 72};

/// Besides a PropGame's materials, there are `flat`, a light that is as bright all through its volume, and `ambient`,
/// `fog` and `shade`, which are such an ambient, fog and blend light.
std::string compile(const TestMap& map, const std::string& materials = "", support::Files files = {});

/// It is `flat`, half bright and 1,024 units in radius unless the keys say otherwise.
TestEntity light(const Vec3& origin, const Keys& keys = {});

/// Removes the lights that a sample map comes with, but leaves an entity in their place.
TestMap unlit(const TestMap& map, const Vec3& inside);

std::string png(std::uint32_t width, std::uint32_t height,
                const std::function<Rgba(std::uint32_t, std::uint32_t)>& texel);

struct Picture {
    formats::Image image;
    renderer::Statistics statistics;
    loader::View view;

    /// The pixel that shows a point. Throws if that is outside the picture.
    [[nodiscard]] Rgba at(const bmap::Point& point) const;
    /// The greatest of its red, green and blue.
    [[nodiscard]] int brightness(const bmap::Point& point) const;
    [[nodiscard]] Rgba middle() const { return image.at(image.width / 2, image.height / 2); }
    [[nodiscard]] int count(const std::function<bool(const Rgba&)>& is_wanted) const;
    [[nodiscard]] int differences(const Picture& other) const;
    /// Those that differ by more than rounding does: by 2 or more in a channel.
    [[nodiscard]] int pixels_apart(const Picture& other) const;
};

class Studio {
public:
    /// The bytes go to a.bmap in the folder. The arguments are bspview's other ones. Unless they name a view it is
    /// `lit`, even in the dark.
    explicit Studio(const std::string& bmap, std::vector<std::string> arguments = {});

    Picture shoot(const Camera& camera);

    support::GameFolder folder;
    OffscreenContext context;
    Viewer viewer;
};

}  // namespace bspview::testing
