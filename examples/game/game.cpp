// A small game for `bspview --module`. The player walks and shoots, triggers open doors, and a figure follows.
// Change a number and build it again while the viewer runs: the game goes on with the new code.

#include <algorithm>
#include <array>
#include <span>
#include <string>

#include "bspview/module.h"
#include "vectors.hpp"

namespace {

using Host = const BspviewHost*;

// Lengths are in units, and times in seconds.
constexpr double kWalkingSpeed = 180;
constexpr double kRunningSpeed = 320;
constexpr double kJumpSpeed = 270;
constexpr double kStepHeight = 18;
constexpr Vector kHalfOfBody{16, 16, 37};
constexpr Vector kMiddleToEye{0, 0, 27};
constexpr double kShotReach = 8192;
constexpr double kShotShowsFor = 2;
constexpr double kDoorTakes = 0.8;
constexpr double kDoorWaits = 5;
constexpr double kFigureSpeed = 100;
/// The speed at which the figure's `walk` clip keeps its feet from sliding.
constexpr double kSpeedOfWalkClip = 60;
/// The figure stops when it is this near the player, and sets off again at one and a half times the distance.
constexpr double kFigureKeeps = 96;

struct Door {
    BspviewEntity entity;
    /// From 0 for closed to 1 for open.
    double openness;
    /// Until it starts to close.
    double seconds_left;
};

struct Figure {
    BspviewInstance instance;
    Vector feet;
    double yaw;
    double distance_walked;
    /// The share of `walk` in its pose. The rest is `idle`.
    double walk_share;
    bool is_following;
};

struct Shot {
    Vector from;
    Vector hit;
    double seconds_left;
};

/// All that the game remembers. The viewer keeps it when the code is swapped, and zeroes it for a new game.
struct Game {
    Vector velocity;
    bool is_on_floor;
    int area;
    std::array<Door, 32> doors;
    std::size_t door_count;
    Figure figure;
    Shot shot;
};

void say(Host host, const std::string& text) {
    host->say(host, text.c_str());
}

/// The camera is the player's eye, so the viewer's keys that move it, such as Home, move the player too.
/// Returns the middle of the body.
Vector move_player(Host host, Game& game, const BspviewFrame& frame) {
    BspviewCamera camera = host->get_camera(host);
    const Vector wish = direction(camera.yaw) * frame.forward + direction(camera.yaw - 90) * frame.right;
    const double speed =
        ((frame.held & BSPVIEW_RUN) != 0 ? kRunningSpeed : kWalkingSpeed) / std::max(length(wish), 1.0);
    const double rise = frame.up > 0 && game.is_on_floor ? kJumpSpeed : game.velocity.z;
    BspviewCharacter player{.shape = {.half_size = kHalfOfBody, .mask = BSPVIEW_SOLID | BSPVIEW_PLAYER_CLIP},
                            .step_height = kStepHeight,
                            .gravity = 800,
                            .position = camera.position - kMiddleToEye,
                            .velocity = wish * speed + kUp * rise};
    host->move_character(host, &player, frame.seconds);
    game.velocity = player.velocity;
    game.is_on_floor = player.is_on_floor;
    // A player who is inside a wall is left to the viewer, which flies.
    if (!player.is_stuck) {
        camera.position = player.position + kMiddleToEye;
        host->set_camera(host, camera);
    }
    if (const int area = host->area_at(host, player.position); area != game.area) {
        game.area = area;
        say(host, "the player enters area " + std::to_string(area));
    }
    return player.position;
}

/// Each trigger that a body touches opens the doors that its `target` names.
void touch_triggers(Host host, std::span<Door> doors, const Vector& middle) {
    std::array<BspviewOverlap, 8> triggers{};
    const std::size_t count = host->overlapping(host, {middle - kHalfOfBody, middle + kHalfOfBody}, BSPVIEW_TRIGGER,
                                                triggers.data(), triggers.size());
    for (const BspviewOverlap& trigger : std::span(triggers).first(std::min(count, triggers.size()))) {
        const char* target = host->entity_text(host, trigger.entity, "target");
        for (BspviewEntity named = 0; (named = host->next_named(host, target, named)) != 0;) {
            if (const auto door = std::ranges::find(doors, named, &Door::entity); door != doors.end()) {
                door->seconds_left = kDoorWaits;
            }
        }
    }
}

/// A closed door hides the room behind it, and bars the figure's paths.
void set_sealed(Host host, const Door& door, bool is_sealed) {
    std::array<std::uint32_t, 4> portals{};
    const BspviewBox bounds = host->instance_bounds(host, host->entity_instance(host, door.entity));
    const std::size_t count = host->portals_in(host, bounds, portals.data(), portals.size());
    for (const std::uint32_t portal : std::span(portals).first(std::min(count, portals.size()))) {
        host->set_portal_open(host, portal, !is_sealed);
    }
    host->set_door_open(host, door.entity, !is_sealed);
}

/// It slides by its `travel` key. Its instance is what is drawn and what is collided with.
void move_door(Host host, Door& door, double seconds) {
    const double before = door.openness;
    door.seconds_left = std::max(door.seconds_left - seconds, 0.0);
    door.openness = std::clamp(before + (door.seconds_left > 0 ? seconds : -seconds) / kDoorTakes, 0.0, 1.0);
    if (door.openness == before) {
        return;
    }
    if (before == 0) {
        set_sealed(host, door, false);
        say(host, std::string(host->entity_text(host, door.entity, "name")) + " opens");
    }
    BspviewPlacement placement = host->entity_placement(host, door.entity);
    placement.origin = placement.origin + host->entity_vector(host, door.entity, "travel", kUp * 96) * door.openness;
    host->move_instance(host, host->entity_instance(host, door.entity), placement);
    if (door.openness == 0) {
        set_sealed(host, door, true);
        say(host, std::string(host->entity_text(host, door.entity, "name")) + " closes");
    }
}

void shoot(Host host, Shot& shot, const BspviewFrame& frame) {
    shot.seconds_left -= frame.seconds;
    if ((frame.pressed & BSPVIEW_FIRE) != 0) {
        const auto [eye, yaw, pitch] = host->get_camera(host);
        const BspviewTrace trace =
            host->trace(host, eye, eye + direction(yaw, pitch) * kShotReach, {.mask = BSPVIEW_SOLID});
        // The line starts at the hand, since one from the eye would show as a dot.
        shot = {eye + direction(yaw - 45, 30) * 16, trace.end, kShotShowsFor};
        say(host, trace.fraction < 1 ? std::string("the shot hits ") + trace.material : "the shot misses");
    }
    if (shot.seconds_left > 0) {
        host->draw_line(host, shot.from, shot.hit, 0xFFD040);
        host->draw_box(host, {shot.hit - Vector{3, 3, 3}, shot.hit + Vector{3, 3, 3}}, 0xFF4020);
    }
}

/// Takes the figure along the path, by up to that distance. Returns how far it went.
double walk_along(Figure& figure, const BspviewPath& path, double distance) {
    double left = distance;
    for (std::size_t i = 1; i < path.count && left > 0; ++i) {
        const Vector leg = path.points[i] - figure.feet;
        const double step = std::min(length(leg), left);
        figure.feet = step < length(leg) ? figure.feet + leg * (step / length(leg)) : path.points[i];
        left -= step;
    }
    return distance - left;
}

void follow(Host host, Figure& figure, const Vector& player, const BspviewFrame& frame) {
    const BspviewPath path = host->find_path(host, "player", figure.feet, player);
    double remaining = 0;
    for (std::size_t i = 1; i < path.count; ++i) {
        remaining += length(path.points[i] - path.points[i - 1]);
        if ((frame.held & BSPVIEW_USE) != 0) {
            host->draw_line(host, path.points[i - 1] + kUp, path.points[i] + kUp, 0x40FFFF);
        }
    }
    if (figure.is_following && path.reaches_goal && remaining <= kFigureKeeps) {
        figure.is_following = false;
        say(host, "the figure arrives");
    }
    figure.is_following = figure.is_following || remaining > 1.5 * kFigureKeeps;

    const Vector before = figure.feet;
    const double walked = figure.is_following ? walk_along(figure, path, kFigureSpeed * frame.seconds) : 0;
    const bool is_walking = walked > kFigureSpeed * frame.seconds / 2;
    figure.distance_walked += walked;
    // It turns, and changes its clip, within about a fifth of a second.
    const double easing = std::min(8 * frame.seconds, 1.0);
    figure.yaw += std::remainder(yaw_of((is_walking ? figure.feet : player) - before) - figure.yaw, 360) * easing;
    figure.walk_share = std::lerp(figure.walk_share, is_walking ? 1 : 0, easing);

    // A path may be half a step above or below the floor.
    const BspviewTrace floor =
        host->trace(host, figure.feet + kUp * kStepHeight, figure.feet - kUp * kStepHeight, {.mask = BSPVIEW_SOLID});
    const Vector place = floor.fraction < 1 && !floor.start_solid ? floor.end : figure.feet;
    host->move_instance(host, figure.instance, {place, direction(figure.yaw), direction(figure.yaw + 90), kUp});
    host->set_pose(host, figure.instance, {"idle", frame.time}, {"walk", figure.distance_walked / kSpeedOfWalkClip},
                   figure.walk_share);
}

void start(Host host, void* state, bool is_resumed) {
    if (is_resumed) {
        return;
    }
    Game& game = *static_cast<Game*>(state);
    game.area = host->area_at(host, host->get_camera(host).position);
    for (BspviewEntity entity = 0; (entity = host->next_of_class(host, "func_door", entity)) != 0;) {
        if (game.door_count == game.doors.size()) {
            host->fail(host, "the map has more doors than the game has room for");
            break;
        }
        game.doors[game.door_count] = {.entity = entity};
        set_sealed(host, game.doors[game.door_count++], true);
    }
    if (const BspviewEntity entity = host->next_of_class(host, "demo_figure", 0); entity != 0) {
        const BspviewPlacement placement = host->entity_placement(host, entity);
        game.figure = {host->entity_instance(host, entity), placement.origin, yaw_of(placement.forward)};
    }
    say(host,
        "W A S D walk, Space jumps, Ctrl shoots, and Q shows the figure's path. T stops the game, so you can fly");
}

void play_frame(Host host, void* state, const BspviewFrame* frame) {
    Game& game = *static_cast<Game*>(state);
    const std::span doors(game.doors.data(), game.door_count);
    const Vector player = move_player(host, game, *frame);
    touch_triggers(host, doors, player);
    if (game.figure.instance != 0) {
        follow(host, game.figure, player, *frame);
        touch_triggers(host, doors, game.figure.feet + kUp * kHalfOfBody.z);
    }
    for (Door& door : doors) {
        move_door(host, door, frame->seconds);
    }
    shoot(host, game.shot, *frame);
}

}  // namespace

const BspviewModule* bspview_module() {
    static constexpr BspviewModule kModule{BSPVIEW_MODULE_VERSION, sizeof(Game), start, play_frame, nullptr};
    return &kModule;
}
