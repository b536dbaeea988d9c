#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "bspview/camera.hpp"
#include "bspview/clips.hpp"
#include "bspview/input.hpp"
#include "renderer/renderer.hpp"

namespace bspview {

/// In the order of renderer::Shading.
inline constexpr std::array<std::string_view, 8> kShadingNames{"lit", "fullbright", "area",  "chunk",
                                                               "lod", "mip",        "baked", "probes"};

/// In the order of renderer::Effect.
inline constexpr std::array<std::string_view, 7> kEffectNames{"shadows", "baked",    "occlusion", "environment",
                                                              "sky",     "parallax", "smoothing"};

struct Size {
    int width = 1280;
    int height = 720;
};

/// What both options and keys can change.
struct Settings {
    renderer::Shading shading = renderer::Shading::lit;
    /// The effects that have been switched on or off. The others are as the map's own game has them.
    std::map<renderer::Effect, bool> effects;
    std::size_t shadow_budget = renderer::kDefaultShadowBudget;
    bool shows_wireframe = false;
    bool shows_portals = false;
    bool shows_shapes = false;
    bool shows_clip = false;
    bool shows_triggers = false;
    bool shows_entities = false;
    /// An index into the map's navigation meshes.
    std::optional<std::size_t> shown_navigation;
    bool walks = false;
    bool shows_pointfile = false;
    bool has_flashlight = false;
    bool culls = true;
    /// The camera that culling stays with.
    std::optional<Camera> frozen;
    /// In degrees, from the top of the picture to the bottom.
    double field_of_view = 65;
    float ambient = 0;
    float exposure = 1;
    /// In seconds: the clock of materials and clips.
    double time = 0;
    ClipChoice clips;
};

struct Options {
    /// For --help and --version: all that there is to do is to print this.
    std::string reply;

    std::filesystem::path map;
    std::filesystem::path screenshot;
    bool prints_statistics = false;
    Size size;
    int supersample = 1;
    std::optional<Camera> camera;
    std::vector<std::uint32_t> closed_portals;
    bool closes_all_portals = false;
    std::filesystem::path pointfile;
    /// Empty for the built-in ones.
    std::filesystem::path shaders;
    /// Empty for none. Only the command line may name one, since it is code that the viewer runs.
    std::filesystem::path module;
    /// Played before the first picture.
    std::vector<InputStep> input;
    /// Whether the News of `bspc view` comes on standard input.
    bool follows = false;
    Settings settings;
    /// Whether --view was given.
    bool names_view = false;
};

/// Throws UsageError.
Options parse_options(std::span<const std::string> arguments);

}  // namespace bspview
