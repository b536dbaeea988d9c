#include "bspview/controls.hpp"

#include <GLFW/glfw3.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "decl/text.hpp"

namespace bspview {
namespace {

using renderer::Effect;
using renderer::Shading;

constexpr double kDegreesPerPixel = 0.15;
constexpr double kDegreesPerSecond = 100;
constexpr float kBlendStep = 0.1F;
constexpr float kAmbientStep = 0.05F;
constexpr float kExposureStep = 1.25F;

template <bool Settings::* member>
constexpr Key toggle(int code, const char* label, const char* help) {
    return {code, label, help, [](Session& s) { s.viewer.settings.*member = !(s.viewer.settings.*member); },
            [](const Session& s) { return s.viewer.settings.*member; }};
}

template <bool Session::* member>
constexpr Key toggle(int code, const char* label, const char* help) {
    return {code, label, help, [](Session& s) { s.*member = !(s.*member); },
            [](const Session& s) { return s.*member; }};
}

template <Shading first, Shading last>
bool is_shading(const Session& session) {
    return session.viewer.settings.shading >= first && session.viewer.settings.shading <= last;
}

template <Shading shading>
constexpr Key shade() {
    return {GLFW_KEY_1 + static_cast<int>(shading), "", "", [](Session& s) { s.viewer.settings.shading = shading; }};
}

template <Effect effect>
constexpr Key effect_key(const char* label, const char* help) {
    return {
        GLFW_KEY_F2 + static_cast<int>(effect), label, help, [](Session& s) {
            const bool is_on = !s.viewer.effects().has(effect);
            s.viewer.settings.effects[effect] = is_on;
            s.say({fmt::format("--{} {}", is_on ? "with" : "without", kEffectNames[static_cast<std::size_t>(effect)])});
        }};
}

void print_camera(Session& session) {
    session.message = {fmt::format("--camera \"{}\"", to_string(session.viewer.camera))};
    session.message_age = 0;
    session.out << session.message.text << '\n' << std::flush;
}

void toggle_frozen(Session& session) {
    std::optional<Camera>& frozen = session.viewer.settings.frozen;
    frozen = frozen ? std::nullopt : std::optional(session.viewer.camera);
}

void toggle_portal(Session& session) {
    loader::World& world = session.viewer.world();
    if (const std::optional<std::uint32_t> portal = session.under_cursor.portal) {
        world.set_open(*portal, !world.is_open(*portal));
        session.say({fmt::format("{} portal {}", world.is_open(*portal) ? "opened" : "closed", *portal)});
    } else {
        session.say({"no portal is under the cursor"});
    }
}

/// Each agent's mesh in turn, and then none.
void show_next_navigation(Session& session) {
    const bmap::Map& map = session.viewer.world().map();
    std::optional<std::size_t>& shown = session.viewer.settings.shown_navigation;
    shown = !shown ? 0 : (*shown + 1 < map.navigation.meshes.size() ? std::optional(*shown + 1) : std::nullopt);
    if (shown && *shown < map.navigation.meshes.size()) {
        session.say(
            {fmt::format("the navigation mesh of '{}'", decl::to_utf8(map.text(map.navigation.meshes[*shown].agent)))});
    }
}

void open_all_portals(Session& session) {
    loader::World& world = session.viewer.world();
    for (std::uint32_t portal = 0; portal < world.map().portals.size(); ++portal) {
        world.set_open(portal, true);
    }
}

template <int steps>
void change_ambient(Session& session) {
    float& ambient = session.viewer.settings.ambient;
    ambient = std::max(0.0F, std::round(ambient / kAmbientStep + steps) * kAmbientStep);
    session.say({fmt::format("--ambient {:.2f}", ambient)});
}

template <int steps>
void change_exposure(Session& session) {
    float& exposure = session.viewer.settings.exposure;
    exposure = std::clamp(exposure * std::pow(kExposureStep, float{steps}), 1.0F / 64, 256.0F);
    session.say({fmt::format("--exposure {:.2f}", exposure)});
}

template <int steps>
void step_through_faults(Session& session) {
    session.tour.step(steps, session.viewer);
}

ClipChoice& chosen_clips(Session& session) {
    ClipChoice& clips = session.viewer.settings.clips;
    if (clips.first.empty()) {
        clips = playing_clips(session.viewer.world());
    }
    return clips;
}

void play_chosen_clips(Session& session) {
    const ClipChoice& clips = session.viewer.settings.clips;
    try {
        play_clips(session.viewer.world(), clips);
        session.say({decl::to_utf8(clips.second.empty() ? fmt::format("--play {}", clips.first)
                                                        : fmt::format("--play {},{} --blend {:.1f}", clips.first,
                                                                      clips.second, clips.blend))});
    } catch (const std::runtime_error& error) {
        session.say({error.what(), true});
    }
}

/// After the last clip, the first choice starts again, and the second goes back to none.
template <std::string ClipChoice::* choice>
void choose_next_clip(Session& session) {
    const std::vector<std::string> names = clip_names(session.viewer.world());
    if (names.empty()) {
        session.say({"no model in the map is animated"});
        return;
    }
    ClipChoice& clips = chosen_clips(session);
    auto next =
        std::ranges::find_if(names, [&](const auto& name) { return decl::equals_ignoring_case(name, clips.*choice); });
    next = next == names.end() ? names.begin() : next + 1;
    clips.*choice = next == names.end() ? "" : *next;
    if (clips.first.empty()) {
        clips.first = names.front();
    }
    play_chosen_clips(session);
}

template <int steps>
void change_blend(Session& session) {
    ClipChoice& clips = chosen_clips(session);
    if (clips.second.empty()) {
        session.say({"there is no second clip to blend with; Y chooses one"});
        return;
    }
    clips.blend = std::clamp(std::round(clips.blend / kBlendStep + steps) * kBlendStep, 0.0F, 1.0F);
    play_chosen_clips(session);
}

void restart_game(Session& session) {
    session.under_cursor = {};
    session.viewer.restart_module();
}

/// The first press only lets the mouse go, if that is held.
void escape(Session& session) {
    session.wants_to_quit = !std::exchange(session.is_mouse_held, false);
}

constexpr std::array kKeys{
    Key{0, "W A S D", "move; Space up, C down"},
    toggle<&Settings::walks>(GLFW_KEY_G, "G", "walk; Space jumps"),
    Key{0, "Shift", "faster; wheel sets speed"},
    Key{0, "Drag", "look; so do the arrows"},
    toggle<&Session::is_mouse_held>(GLFW_KEY_TAB, "Tab", "hold the mouse"),
    Key{GLFW_KEY_HOME, "Home", "go to the player start",
        [](Session& s) { s.viewer.camera = player_start(s.viewer.world()); }},
    Key{GLFW_KEY_P, "P", "print the camera", print_camera},
    toggle<&Settings::has_flashlight>(GLFW_KEY_F, "F", "flashlight"),
    Key{0, "1 2", "lit; fullbright"},
    shade<Shading::lit>(),
    shade<Shading::fullbright>(),
    Key{0, "3 4 5 6", "colour by area, chunk, LOD, mip", nullptr, is_shading<Shading::area, Shading::mip>},
    shade<Shading::area>(),
    shade<Shading::chunk>(),
    shade<Shading::lod>(),
    shade<Shading::mip>(),
    Key{0, "7 8", "baked light; its probes", nullptr, is_shading<Shading::baked, Shading::probes>},
    shade<Shading::baked>(),
    shade<Shading::probes>(),
    effect_key<Effect::shadows>("F2 F3 F4", "shadows, baked light, occlusion"),
    effect_key<Effect::baked_light>("", ""),
    effect_key<Effect::occlusion>("", ""),
    effect_key<Effect::environment>("F5 F6", "cube maps' light, sky's light"),
    effect_key<Effect::sky_light>("", ""),
    effect_key<Effect::parallax>("F7 F8", "parallax, smooth edges"),
    effect_key<Effect::smooth_edges>("", ""),
    toggle<&Settings::shows_wireframe>(GLFW_KEY_X, "X", "wireframe"),
    toggle<&Settings::shows_portals>(GLFW_KEY_V, "V", "portals"),
    toggle<&Settings::shows_shapes>(GLFW_KEY_B, "B", "physics shapes"),
    Key{0, "K R E M", "clip, triggers, entities, navmesh", nullptr,
        [](const Session& s) {
            const Settings& on = s.viewer.settings;
            return on.shows_clip || on.shows_triggers || on.shows_entities || on.shown_navigation;
        }},
    toggle<&Settings::shows_clip>(GLFW_KEY_K, "", ""),
    toggle<&Settings::shows_triggers>(GLFW_KEY_R, "", ""),
    toggle<&Settings::shows_entities>(GLFW_KEY_E, "", ""),
    Key{GLFW_KEY_M, "", "", show_next_navigation},
    toggle<&Settings::shows_pointfile>(GLFW_KEY_L, "L", "pointfile"),
    // The panel of faults lists these two.
    Key{GLFW_KEY_J, "", "", step_through_faults<1>},
    Key{GLFW_KEY_H, "", "", step_through_faults<-1>},
    toggle<&Settings::culls>(GLFW_KEY_N, "N", "culling"),
    Key{GLFW_KEY_Z, "Z", "freeze culling", toggle_frozen,
        [](const Session& s) { return s.viewer.settings.frozen.has_value(); }},
    Key{GLFW_KEY_O, "O U", "toggle this portal; open all", toggle_portal},
    Key{GLFW_KEY_U, "", "", open_all_portals},
    toggle<&Session::is_paused>(GLFW_KEY_T, "T", "stop time"),
    Key{GLFW_KEY_I, "I Y 9 0", "next clip, second clip; blend", choose_next_clip<&ClipChoice::first>},
    Key{GLFW_KEY_Y, "", "", choose_next_clip<&ClipChoice::second>},
    Key{GLFW_KEY_9, "", "", change_blend<-1>},
    Key{GLFW_KEY_0, "", "", change_blend<1>},
    Key{GLFW_KEY_F9, "Ctrl Q F9", "in a game: fire, use; start again", restart_game},
    Key{GLFW_KEY_LEFT_BRACKET, "[ ] - =", "ambient light; exposure", change_ambient<-1>},
    Key{GLFW_KEY_RIGHT_BRACKET, "", "", change_ambient<1>},
    Key{GLFW_KEY_MINUS, "", "", change_exposure<-1>},
    Key{GLFW_KEY_EQUAL, "", "", change_exposure<1>},
    toggle<&Session::shows_overlay>(GLFW_KEY_F1, "F1 F12", "overlay; save a screenshot"),
    Key{GLFW_KEY_F12, "", "", [](Session& s) { s.wants_screenshot = true; }},
    Key{GLFW_KEY_ESCAPE, "Esc", "quit", escape},
};

constexpr std::array<std::pair<int, std::uint32_t>, 6> kButtonKeys{{{GLFW_KEY_LEFT_CONTROL, BSPVIEW_FIRE},
                                                                    {GLFW_KEY_RIGHT_CONTROL, BSPVIEW_FIRE},
                                                                    {GLFW_KEY_Q, BSPVIEW_USE},
                                                                    {GLFW_KEY_LEFT_SHIFT, BSPVIEW_RUN},
                                                                    {GLFW_KEY_RIGHT_SHIFT, BSPVIEW_RUN},
                                                                    {GLFW_KEY_ENTER, BSPVIEW_EXTRA}}};

Session& session_of(GLFWwindow* window) {
    return *static_cast<Session*>(glfwGetWindowUserPointer(window));
}

void on_key(GLFWwindow* window, int code, int /*scancode*/, int action, int /*modifiers*/) {
    const auto* key = std::ranges::find(kKeys, code, &Key::code);
    if (action == GLFW_PRESS && key != kKeys.end() && key->press != nullptr) {
        Session& session = session_of(window);
        const std::optional<std::string> missing_before = session.viewer.missing_data();
        key->press(session);
        if (const std::optional<std::string> missing = session.viewer.missing_data();
            missing && missing != missing_before) {
            session.say({"this map cannot show that: " + *missing});
        }
    }
}

void on_scroll(GLFWwindow* window, double /*across*/, double steps) {
    double& speed = session_of(window).speed;
    speed = std::clamp(speed * std::pow(1.25, steps), 10.0, 50'000.0);
}

}  // namespace

std::span<const Key> keys() {
    return kKeys;
}

Controls::Controls(GLFWwindow* window, Session& session) : window_(window), session_(session) {
    glfwSetWindowUserPointer(window, &session);
    glfwSetKeyCallback(window, on_key);
    glfwSetScrollCallback(window, on_scroll);
    // A tap between two slow frames still counts.
    glfwSetInputMode(window, GLFW_STICKY_KEYS, GLFW_TRUE);
    glfwSetInputMode(window, GLFW_STICKY_MOUSE_BUTTONS, GLFW_TRUE);
}

Input Controls::held() const {
    const auto axis = [&](int more, int less) {
        return static_cast<double>(glfwGetKey(window_, more) - glfwGetKey(window_, less));
    };
    Input input{axis(GLFW_KEY_W, GLFW_KEY_S), axis(GLFW_KEY_D, GLFW_KEY_A), axis(GLFW_KEY_SPACE, GLFW_KEY_C)};
    for (const auto& [key, button] : kButtonKeys) {
        input.buttons |= glfwGetKey(window_, key) == GLFW_PRESS ? button : 0;
    }
    // With a free mouse, the button is for dragging the view.
    if (session_.is_mouse_held && glfwGetMouseButton(window_, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS) {
        input.buttons |= BSPVIEW_FIRE;
    }
    return input;
}

void Controls::update(double seconds) {
    const auto axis = [&](int more, int less) { return glfwGetKey(window_, more) - glfwGetKey(window_, less); };
    Camera& camera = session_.viewer.camera;
    if (session_.is_paused) {
        session_.viewer.move(held().steering(session_.speed), seconds);
    } else {
        session_.viewer.advance(held(), session_.speed, seconds);
    }
    camera.turn(kDegreesPerSecond * seconds * axis(GLFW_KEY_LEFT, GLFW_KEY_RIGHT),
                kDegreesPerSecond * seconds * axis(GLFW_KEY_DOWN, GLFW_KEY_UP));

    std::array<double, 2> cursor{};
    glfwGetCursorPos(window_, cursor.data(), &cursor[1]);
    if (was_looking_) {
        camera.turn(kDegreesPerPixel * (last_cursor_[0] - cursor[0]), kDegreesPerPixel * (cursor[1] - last_cursor_[1]));
    }
    const bool is_looking = session_.is_mouse_held ||
                            glfwGetMouseButton(window_, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS ||
                            glfwGetMouseButton(window_, GLFW_MOUSE_BUTTON_RIGHT) == GLFW_PRESS;
    if (is_looking != was_looking_) {
        glfwSetInputMode(window_, GLFW_CURSOR, is_looking ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
    }
    was_looking_ = is_looking;
    last_cursor_ = cursor;
}

}  // namespace bspview
