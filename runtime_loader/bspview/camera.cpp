#include "bspview/camera.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numbers>

#include "bspview/numbers.hpp"
#include "decl/text.hpp"
#include "loader/view.hpp"

namespace bspview {
namespace {

/// The best first.
constexpr std::array kStartClasses{"info_player_start",      "info_player_deathmatch", "info_player_coop",
                                   "team_ctf_redspawn",      "team_ctf_bluespawn",     "info_player_intermission",
                                   "pos_player_intermission"};

/// In units.
constexpr double kEyeHeight = 64;
constexpr double kHeadroom = 4;

/// Rises from the entity until it is at eye height, or just under a ceiling.
bmap::Point eye_over(const loader::World& world, bmap::Point point) {
    bool was_open = false;
    for (int step = 0; step < kEyeHeight; ++step) {
        was_open = was_open || world.locate(point).area >= 0;
        if (was_open && world.locate({point[0], point[1], point[2] + kHeadroom}).area < 0) {
            break;
        }
        point[2] += 1;
    }
    return point;
}

}  // namespace

void Camera::turn(double left, double down) {
    yaw = std::remainder(yaw + left, 360);
    pitch = std::clamp(pitch + down, -90.0, 90.0);
}

void Camera::fly(double forward, double right, double up) {
    const loader::View view = loader::View::looking(position, yaw, pitch, 90, 1);
    for (std::size_t i = 0; i < 3; ++i) {
        position[i] += forward * view.forward[i] + right * view.right[i];
    }
    position[2] += up;
}

std::optional<Camera> parse_camera(std::string_view text) {
    std::vector<double> numbers = parse_numbers(text).value_or(std::vector<double>{});
    if (numbers.size() < 3 || numbers.size() > 5) {
        return std::nullopt;
    }
    numbers.resize(5);
    return Camera{{numbers[0], numbers[1], numbers[2]}, numbers[3], numbers[4]};
}

std::string to_string(const Camera& camera) {
    // Adding zero gets rid of a negative one.
    const auto rounded = [](double number) { return std::round(number * 100) / 100 + 0.0; };
    const auto [x, y, z] = camera.position;
    return fmt::format("{} {} {} {} {}", rounded(x), rounded(y), rounded(z), rounded(camera.yaw),
                       rounded(camera.pitch));
}

std::string_view value_of(const bmap::Map& map, const bmap::Entity& entity, std::string_view key) {
    std::string_view last;
    for (const bmap::KeyValue& pair : entity.keys.of(map.key_values)) {
        last = decl::to_lower(map.text(pair.key)) == key ? map.text(pair.value) : last;
    }
    return last;
}

Camera player_start(const loader::World& world) {
    const bmap::Map& map = world.map();
    for (const char* name : kStartClasses) {
        for (const bmap::Entity& entity : map.entities) {
            if (decl::to_lower(value_of(map, entity, "classname")) == name) {
                const bmap::Vector& forward = entity.placement.axes[0];
                return {eye_over(world, entity.placement.origin),
                        std::atan2(double{forward[1]}, double{forward[0]}) * 180 / std::numbers::pi};
            }
        }
    }
    return {map.chunks.empty() ? bmap::Point{} : map.chunks.front().point};
}

}  // namespace bspview
