#include "bspview/viewer.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace bspview {
namespace {

constexpr float kAmbientAtMarks = 0.3F;

}  // namespace

OpenMap open_map(const std::filesystem::path& path) {
    Watch watch(path);
    auto [world, error] = loader::open(path);
    if (!world) {
        const bool is_source = path.extension() == ".map" && std::filesystem::exists(path);
        throw Failure(path, is_source ? "it is a map's source: compile it with bspc, and open the .bmap" : error);
    }
    for (std::uint32_t texture = 0; texture < world->map().textures.size(); ++texture) {
        const bmap::Texture& stored = world->map().textures[texture];
        for (std::uint32_t level = stored.streamed_levels; level < stored.levels.count; ++level) {
            if (const bmap::LevelResult result = world->read_level(texture, level); !result.error.empty()) {
                throw Failure(path, result.error);
            }
        }
    }
    return {std::move(watch), std::move(*world)};
}

Viewer::Viewer(Options options, OpenMap map)
    : camera(options.camera.value_or(player_start(map.world))),
      settings(options.settings),
      options_(std::move(options)),
      scene_(std::make_unique<Scene>(std::move(map.world))),
      map_watch_(std::move(map.watch)),
      shader_watch_(options_.shaders),
      pointfile_watch_(options_.pointfile, settings.shows_pointfile) {
    const std::size_t count = scene_->world.map().portals.size();
    for (std::uint32_t portal = 0; portal < count; ++portal) {
        scene_->world.set_open(portal, !options_.closes_all_portals);
    }
    for (const std::uint32_t portal : options_.closed_portals) {
        if (portal >= count) {
            throw UsageError(fmt::format("there is no portal {} to close: the map has {}, from 0", portal, count));
        }
        scene_->world.set_open(portal, false);
    }
    if (!options_.shaders.empty()) {
        scene_->renderer.load_shaders(options_.shaders);
    }
    if (settings.shows_pointfile) {
        pointfile_ = read_pointfile(options_.pointfile);
    }
    // A later compile may bring it.
    if (const std::optional<std::string> reason = missing_data(); reason && !options_.follows) {
        throw Failure(options_.map, *reason);
    }
    if (!options_.names_view && !settings.has_flashlight && settings.ambient == 0 &&
        !renderer::has_light(world().map())) {
        settings.shading = renderer::Shading::fullbright;
        is_fullbright_for_lack_of_light_ = true;
    }
    play_clips(world(), settings.clips);
    if (!options_.module.empty()) {
        start_module(load_module(options_.module));
    }
}

void Viewer::start_module(ModuleCode code) {
    module_.emplace(std::move(code), Playground{world(), scene_->entities, camera, settings.time, messages_});
}

void Viewer::look_at_module(double now) {
    if (module_) {
        module_->look_at_file(now);
    }
}

void Viewer::restart_module() {
    if (!module_) {
        messages_.push_back({"there is no game to start again; --module gives one"});
        return;
    }
    try {
        reload_map(load_module(options_.module));
        messages_.push_back({"started a new game"});
    } catch (const std::exception& error) {
        messages_.push_back({std::string(error.what()) + "; keeping the old game", true});
    }
}

void Viewer::advance(const Input& input, double speed, double seconds) {
    settings.time += seconds;
    if (!module_ || !module_->frame(input, seconds)) {
        move(input.steering(speed), seconds);
    }
}

void Viewer::play(std::span<const InputStep> steps, const std::function<void()>& after_frame) {
    for (const InputStep& step : steps) {
        camera.turn(step.yaw.value_or(camera.yaw) - camera.yaw, step.pitch.value_or(camera.pitch) - camera.pitch);
        for (int frame = 0; frame < step.frames; ++frame) {
            advance(step.input, kDefaultSpeed, 1.0 / kScriptFramesPerSecond);
            after_frame();
        }
    }
}

void Viewer::move(const Steering& steering, double seconds) {
    if (const loader::Collision* collision = settings.walks ? world().collision() : nullptr) {
        walker_.walk(*collision, camera, steering, seconds);
    } else {
        walker_ = {};
        camera.fly(steering.forward * seconds, steering.right * seconds, steering.up * seconds);
    }
}

std::optional<std::string> Viewer::missing_data() const {
    if ((settings.walks || settings.shows_clip || settings.shows_triggers) && world().map().collision.bodies.empty()) {
        return "it holds no collision; compile it again";
    }
    if (settings.shading >= renderer::Shading::baked && world().map().baked_light.bakes.empty()) {
        return "it holds no baked light; compile it with --light fast";
    }
    if (settings.shown_navigation && world().map().navigation.meshes.empty()) {
        return "it holds no navigation mesh; compile it with --agents player";
    }
    return std::nullopt;
}

std::optional<Message> Viewer::note_on_shading() const {
    if (!is_fullbright_for_lack_of_light_) {
        return std::nullopt;
    }
    return Message{"the map has no lights, so it is shown fullbright; --view lit shows it dark"};
}

renderer::Effects Viewer::effects() const {
    renderer::Effects effects = scene_->effects;
    for (const auto& [effect, is_on] : settings.effects) {
        is_on ? effects.set(effect) : effects.clear(effect);
    }
    return effects;
}

renderer::Frame Viewer::frame_for(Size size) const {
    const auto view_of = [&](const Camera& from) {
        return loader::View::looking(from.position, from.yaw, from.pitch, settings.field_of_view,
                                     static_cast<double>(size.width) / size.height);
    };
    return {.view = view_of(camera),
            .frozen_view = settings.frozen ? std::optional(view_of(*settings.frozen)) : std::nullopt,
            .rejection = settings.culls ? loader::Rejection::all : loader::Rejection::only_by_distance,
            .width = size.width,
            .height = size.height,
            .time = settings.time,
            .shading = settings.shading,
            .effects = effects(),
            .shadow_budget = settings.shadow_budget,
            .ambient = std::max(settings.ambient, marks.empty() ? 0 : kAmbientAtMarks),
            .exposure = settings.exposure,
            .has_flashlight = settings.has_flashlight,
            .has_wireframe = settings.shows_wireframe};
}

loader::Visible Viewer::visible_in(const renderer::Frame& frame) {
    return scene_->culler.cull(frame.frozen_view.value_or(frame.view), frame.rejection);
}

renderer::Statistics Viewer::draw(Size size, Textures textures) {
    renderer::Frame frame = frame_for(size);
    Lines lines = settings.shows_pointfile ? pointfile_ : Lines{};
    lines.insert(lines.end(), marks.begin(), marks.end());
    if (settings.shows_portals) {
        add_portals(lines, world());
    }
    if (settings.shows_shapes) {
        add_shapes(lines, world(), visible_in(frame).instances);
    }
    if (settings.shows_clip) {
        add_volumes(lines, world().map(), VolumeKind::clip, camera.position);
    }
    if (settings.shows_triggers) {
        add_volumes(lines, world().map(), VolumeKind::trigger, camera.position);
    }
    if (settings.shows_entities) {
        add_entities(lines, world().map(), scene_->entities, frame.view);
    }
    if (settings.shown_navigation) {
        add_navigation(lines, world().map(), *settings.shown_navigation, camera.position);
    }
    if (frame.frozen_view) {
        add_frustum(lines, *frame.frozen_view);
    }
    if (module_) {
        module_->draw(lines, frame.view);
    }
    frame.lines = lines;
    frame.waits_for_textures = textures == Textures::waited_for;
    return scene_->renderer.draw(frame);
}

Pick Viewer::pick(Size size, double right, double up) {
    const renderer::Frame frame = frame_for(size);
    return bspview::pick(world(), visible_in(frame), frame.view, right, up, frame.time);
}

void Viewer::reload_map(std::optional<ModuleCode> code) {
    auto scene = std::make_unique<Scene>(open_map(options_.map).world, scene_.get());
    // The game's state names instances and entities of the old level, and its portals are not to be carried over.
    module_.reset();
    // Portals' numbers may have changed, so a closed one is known by its place.
    const bmap::Map& before = world().map();
    const bmap::Map& after = scene->world.map();
    for (std::uint32_t old = 0; old < before.portals.size(); ++old) {
        for (std::uint32_t portal = 0; !world().is_open(old) && portal < after.portals.size(); ++portal) {
            if (std::ranges::is_permutation(before.portals[old].points.of(before.portal_points),
                                            after.portals[portal].points.of(after.portal_points))) {
                scene->world.set_open(portal, false);
            }
        }
    }
    scene_ = std::move(scene);
    try {
        play_clips(world(), settings.clips);
    } catch (const std::runtime_error& error) {
        messages_.push_back({error.what(), true});
        settings.clips = {};
    }
    if (code) {
        start_module(std::move(*code));
    }
    if (is_fullbright_for_lack_of_light_ && renderer::has_light(world().map())) {
        is_fullbright_for_lack_of_light_ = false;
        if (settings.shading == renderer::Shading::fullbright) {
            settings.shading = renderer::Shading::lit;
        }
    }
}

void Viewer::change_map(const std::filesystem::path& path) {
    if (std::exchange(options_.map, path) != path) {
        map_watch_ = Watch(path, false);
    }
}

void Viewer::reload_pointfile() {
    // The compiler removes the file once the leak is mended.
    pointfile_ = std::filesystem::exists(options_.pointfile) ? read_pointfile(options_.pointfile) : Lines{};
    settings.shows_pointfile = !pointfile_.empty();
}

std::vector<Message> Viewer::reload_changed() {
    std::vector<Message> messages;
    const auto attempt = [&](const std::filesystem::path& path, const auto& reload) {
        try {
            reload();
            messages.push_back({(std::filesystem::exists(path) ? "loaded " : "dropped ") + path.string()});
        } catch (const std::exception& error) {
            messages.push_back({std::string(error.what()) + "; keeping the old one", true});
        }
    };
    if (map_watch_.has_changed()) {
        attempt(options_.map, [&] { reload_map(module_ ? std::optional(module_->code()) : std::nullopt); });
    }
    if (!options_.shaders.empty() && shader_watch_.has_changed()) {
        attempt(options_.shaders, [&] { scene_->renderer.load_shaders(options_.shaders); });
    }
    if (pointfile_watch_.has_changed()) {
        attempt(options_.pointfile, [&] { reload_pointfile(); });
    }
    return messages;
}

}  // namespace bspview
