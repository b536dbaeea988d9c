#include "runtime_loader/viewer/studio.hpp"

#include <algorithm>

namespace bspview::testing {
namespace {

constexpr const char* kLights = R"(
    flat { lightFalloffImage _white { map _white colored } }
    ambient { ambientLight lightFalloffImage _white { map _white colored } }
    fog { fogLight { map _fog colored } }
    shade { blendLight lightFalloffImage _white { blend filter map _white colored } }
)";

Viewer open(const support::GameFolder& folder, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"--view", "lit"});
    arguments.push_back((folder.path() / "a.bmap").string());
    return {parse_options(arguments), open_map(arguments.back())};
}

}  // namespace

std::string compile(const TestMap& map, const std::string& materials, support::Files files) {
    files.emplace_back("materials/0.mtr", materials + kLights);
    bspc::testing::PropResult compiled = bspc::testing::PropGame("", files).compile(map);
    if (compiled.result.bmap.empty() || !compiled.diagnostics.empty()) {
        throw std::runtime_error(compiled.diagnostics.at(0).message);
    }
    return std::move(compiled.result.bmap);
}

TestEntity light(const Vec3& origin, const Keys& keys) {
    Keys all{
        {"classname", "light"}, {"texture", "flat"}, {"_color", "0.5 0.5 0.5"}, {"light_radius", "1024 1024 1024"}};
    for (const auto& pair : keys) {
        std::erase_if(all, [&](const auto& old) { return old.first == pair.first; });
        all.push_back(pair);
    }
    return {all, origin};
}

TestMap unlit(const TestMap& map, const Vec3& inside) {
    TestMap result;
    result.brushes() = map.brushes();
    return result.add(TestEntity{{{"classname", "info_player_start"}}, inside});
}

std::string png(std::uint32_t width, std::uint32_t height,
                const std::function<Rgba(std::uint32_t, std::uint32_t)>& texel) {
    formats::Image image{width, height};
    for (std::uint32_t index = 0; index < width * height; ++index) {
        image.pixels.push_back(texel(index % width, index / width));
    }
    return formats::write_png(image);
}

Rgba Picture::at(const bmap::Point& point) const {
    using bspc::to_vector;
    const Vec3 offset = to_vector(point) - to_vector(view.eye);
    const double depth = offset.dot(to_vector(view.forward));
    const double right = offset.dot(to_vector(view.right)) / depth / view.half_width;
    const double up = offset.dot(to_vector(view.up)) / depth / view.half_height;
    if (depth <= 0 || std::abs(right) >= 1 || std::abs(up) >= 1) {
        throw std::out_of_range("the point is not in the picture");
    }
    return image.at(static_cast<std::size_t>((1 + right) / 2 * image.width),
                    static_cast<std::size_t>((1 - up) / 2 * image.height));
}

int Picture::brightness(const bmap::Point& point) const {
    const Rgba pixel = at(point);
    return std::max({pixel[0], pixel[1], pixel[2]});
}

int Picture::count(const std::function<bool(const Rgba&)>& is_wanted) const {
    return static_cast<int>(std::ranges::count_if(image.pixels, is_wanted));
}

int Picture::differences(const Picture& other) const {
    std::size_t index = 0;
    return count([&](const Rgba& pixel) { return pixel != other.image.pixels.at(index++); });
}

int Picture::pixels_apart(const Picture& other) const {
    std::size_t index = 0;
    return count([&](const Rgba& pixel) {
        return !std::ranges::equal(pixel, other.image.pixels.at(index++),
                                   [](int a, int b) { return std::abs(a - b) <= 1; });
    });
}

Studio::Studio(const std::string& bmap, std::vector<std::string> arguments)
    : folder{{"a.bmap", bmap}}, viewer(open(folder, std::move(arguments))) {}

Picture Studio::shoot(const Camera& camera) {
    viewer.camera = camera;
    auto [image, statistics] = capture(viewer, kSize);
    return {std::move(image), statistics,
            loader::View::looking(camera.position, camera.yaw, camera.pitch, viewer.settings.field_of_view,
                                  static_cast<double>(kSize.width) / kSize.height)};
}

}  // namespace bspview::testing
