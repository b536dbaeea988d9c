#include "quake_fog.hpp"

#include <iterator>
#include <sstream>
#include <string>

namespace renderer {
namespace {

/// Those of worldspawn's key, which may have an underscore before it.
std::vector<float> world_numbers(const bmap::Map& map, std::string_view key) {
    std::vector<float> numbers;
    for (const bmap::KeyValue& pair :
         (map.entities.empty() ? bmap::Range{} : map.entities[0].keys).of(map.key_values)) {
        if (const std::string_view name = map.text(pair.key); name.substr(name.starts_with('_') ? 1 : 0) == key) {
            std::istringstream words{std::string(map.text(pair.value))};
            words.imbue(std::locale::classic());
            numbers.assign(std::istream_iterator<float>(words), {});
        }
    }
    return numbers;
}

}  // namespace

std::optional<QuakeFog> world_fog_of(const bmap::Map& map) {
    const std::vector<float> numbers = world_numbers(map, "fog");
    if (numbers.size() < 4 || numbers[0] <= 0) {
        return std::nullopt;
    }
    const auto share = [](float value) { return std::clamp(value, 0.0F, 1.0F); };
    const bmap::Vector color{share(numbers[1]), share(numbers[2]), share(numbers[3])};
    if (numbers.size() > 4) {
        // Then come the most that it hides, where it starts, and where it ends. The sky is that far away.
        const float density = numbers[0] * 0.004F;
        const float start = numbers.size() > 5 ? numbers[5] : 0;
        const float end = numbers.size() > 6 ? numbers[6] : 16384;
        const float on_sky = share(numbers[4]) * share(1 - std::exp(density * (start - end)));
        return QuakeFog{QuakeFog::Curve::exponent, color, density, {share(numbers[4]), on_sky}, start, end};
    }
    const std::vector<float> on_sky = world_numbers(map, "skyfog");
    return QuakeFog{
        QuakeFog::Curve::squared_exponent, color, numbers[0] / 64, {1, on_sky.empty() ? 0.5F : share(on_sky[0])}};
}

std::vector<QuakeFog> fog_boxes_of(const bmap::Map& map, const bmap::Point& eye) {
    std::vector<QuakeFog> boxes;
    boxes.reserve(map.fogs.size());
    for (const bmap::Fog& fog : map.fogs) {
        boxes.push_back({.color = fog.color, .density = 1 / std::max(fog.distance, 1.0F), .bounds = fog.bounds});
    }
    std::ranges::stable_sort(boxes, std::greater{}, [&](const QuakeFog& fog) {
        bmap::Point outside{};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            outside[axis] = std::max({fog.bounds[0][axis] - eye[axis], eye[axis] - fog.bounds[1][axis], 0.0});
        }
        return length(outside);
    });
    return boxes;
}

}  // namespace renderer
