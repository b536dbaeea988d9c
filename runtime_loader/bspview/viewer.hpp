#pragma once

#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "bspview/errors.hpp"
#include "bspview/guides.hpp"
#include "bspview/live_module.hpp"
#include "bspview/options.hpp"
#include "bspview/pick.hpp"
#include "bspview/walker.hpp"
#include "bspview/watch.hpp"

namespace bspview {

struct OpenMap {
    /// It was started first, so that it misses no change.
    Watch watch;
    loader::World world;
};

/// Also checks the mip levels that are always resident, without which a texture would be black. A damaged finer level
/// only leaves it coarser, and is reported when it is streamed. Throws Failure.
OpenMap open_map(const std::filesystem::path& path);

/// A map, and how it is being looked at. It needs a current GL context, but knows nothing of windows.
class Viewer {
public:
    enum class Textures : std::uint8_t { as_loaded, waited_for };

    /// The map is the options' own. Throws if anything else that they name cannot be used.
    Viewer(Options options, OpenMap map);
    Viewer(const Viewer&) = delete;
    Viewer& operator=(const Viewer&) = delete;

    [[nodiscard]] const loader::World& world() const { return scene_->world; }
    [[nodiscard]] loader::World& world() { return scene_->world; }

    /// Into the framebuffer that is bound.
    renderer::Statistics draw(Size size, Textures textures = Textures::as_loaded);
    std::vector<std::string> take_errors() { return scene_->renderer.take_errors(); }

    /// The map's default effects, with the settings' changes.
    [[nodiscard]] renderer::Effects effects() const;

    /// Flies or walks, as the settings say.
    void move(const Steering& steering, double seconds);

    /// One frame of play: the clock goes on, the module has its turn, and the camera moves unless the module set it.
    void advance(const Input& input, double speed, double seconds);

    /// Plays the steps of --input, and calls `after_frame` after each of their frames.
    void play(std::span<const InputStep> steps, const std::function<void()>& after_frame);

    /// What the module has said, and what has gone wrong with it or the clips, since the last call.
    std::vector<Message> take_messages() { return std::exchange(messages_, {}); }

    /// See LiveModule::look_at_file(). It does nothing if there is no module.
    void look_at_module(double now);

    /// Starts a new game with the module's file as it is now, in the level as it was compiled. The camera stays.
    void restart_module();

    void stop_module() { module_.reset(); }

    /// Says what the map lacks for the settings: collision, baked light, or a navigation mesh.
    [[nodiscard]] std::optional<std::string> missing_data() const;

    /// What is at a point of the picture, as for bspview::pick().
    Pick pick(Size size, double right, double up);

    /// Reads again the map, the shaders and the pointfile, if they have changed. Where that fails, the old one stays.
    std::vector<Message> reload_changed();

    /// Shows the map in this file from the next reload_changed() on.
    void change_map(const std::filesystem::path& path);

    /// Says why, if the viewer has chosen fullbright by itself.
    [[nodiscard]] std::optional<Message> note_on_shading() const;

    Camera camera;
    Settings settings;
    /// Drawn with the map, which then gets some ambient light, since what they mark may lie in the dark.
    Lines marks;

private:
    struct Scene {
        explicit Scene(loader::World opened, const Scene* before = nullptr)
            : world(std::move(opened)),
              renderer(before != nullptr ? renderer::Renderer(world, before->renderer) : renderer::Renderer(world)),
              culler(world),
              entities(world.map()),
              effects(renderer::default_effects(world.map())) {}

        loader::World world;
        renderer::Renderer renderer;
        loader::Culler culler;
        loader::Entities entities;
        renderer::Effects effects;
    };

    [[nodiscard]] renderer::Frame frame_for(Size size) const;
    loader::Visible visible_in(const renderer::Frame& frame);
    /// With code, the new level gets a new game.
    void reload_map(std::optional<ModuleCode> code);
    void start_module(ModuleCode code);
    void reload_pointfile();

    Options options_;
    std::unique_ptr<Scene> scene_;
    bool is_fullbright_for_lack_of_light_ = false;
    Walker walker_;
    Lines pointfile_;
    Watch map_watch_;
    Watch shader_watch_;
    Watch pointfile_watch_;
    std::vector<Message> messages_;
    /// It is last, since it uses the others as it stops.
    std::optional<LiveModule> module_;
};

}  // namespace bspview
