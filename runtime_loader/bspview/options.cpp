#include "bspview/options.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>

#include "bspview/errors.hpp"
#include "bspview/numbers.hpp"
#include "decl/text.hpp"
#include "options/options.hpp"

namespace bspview {
namespace {

using options::Expected;
using Option = options::Option<Options>;
using Text = const std::string&;

/// In pixels, with supersampling. A frame takes 60 bytes for each pixel.
constexpr int kLongestSide = 8192;

double number_within(Text text, double least, double greatest) {
    const auto numbers = parse_numbers(text);
    if (!numbers || numbers->size() != 1 || numbers->front() < least || numbers->front() > greatest) {
        throw Expected(fmt::format("a number from {} to {}", least, greatest));
    }
    return numbers->front();
}

bool is_whole_within(double number, double least, double greatest) {
    return number == std::floor(number) && number >= least && number <= greatest;
}

Camera camera_from(Text text) {
    if (const std::optional<Camera> camera = parse_camera(text)) {
        return *camera;
    }
    throw Expected("\"x y z yaw pitch\", in quotes");
}

std::filesystem::path path_from(Text text) {
    if (text.empty()) {
        throw Expected("a path");
    }
    return text;
}

/// The name says what the bytes are, and a slip cannot replace a map or its source.
void set_screenshot(Options& options, Text text) {
    options.screenshot = text;
    if (!decl::equals_ignoring_case(options.screenshot.extension().string(), ".png")) {
        throw Expected("a name that ends in .png");
    }
}

void set_size(Options& options, Text text) {
    std::string spaced = decl::to_lower(text);
    std::ranges::replace(spaced, 'x', ' ');
    const auto sides = parse_numbers(spaced).value_or(std::vector<double>{});
    if (sides.size() != 2 || !is_whole_within(sides[0], 1, kLongestSide) ||
        !is_whole_within(sides[1], 1, kLongestSide)) {
        throw Expected(fmt::format("a size such as 1280x720, with sides from 1 to {}", kLongestSide));
    }
    options.size = {static_cast<int>(sides[0]), static_cast<int>(sides[1])};
}

void set_supersample(Options& options, Text text) {
    options.supersample = options::whole_number(text, 1, 4);
}

void set_shading(Options& options, Text text) {
    const auto* name = std::ranges::find(kShadingNames, text);
    if (name == kShadingNames.end()) {
        throw Expected("lit, fullbright, area, chunk, lod, mip, baked or probes");
    }
    options.settings.shading = static_cast<renderer::Shading>(name - kShadingNames.begin());
    options.names_view = true;
}

template <bool is_on>
void switch_effects(Options& options, Text text) {
    std::string spaced = text;
    std::ranges::replace(spaced, ',', ' ');
    std::istringstream words(spaced);
    std::string word;
    words >> word;
    do {
        const auto* name = std::ranges::find(kEffectNames, word);
        if (name == kEffectNames.end()) {
            throw Expected(fmt::format("some of {}", fmt::join(kEffectNames, ", ")));
        }
        options.settings.effects[static_cast<renderer::Effect>(name - kEffectNames.begin())] = is_on;
    } while (words >> word);
}

void close_portals(Options& options, Text text) {
    if (text == "all") {
        options.closes_all_portals = true;
        return;
    }
    for (const double number : parse_numbers(text).value_or(std::vector{-1.0})) {
        if (!is_whole_within(number, 0, INT32_MAX)) {
            throw Expected("portals' numbers, or 'all'");
        }
        options.closed_portals.push_back(static_cast<std::uint32_t>(number));
    }
}

void set_pointfile(Options& options, Text text) {
    options.pointfile = path_from(text);
    options.settings.shows_pointfile = true;
}

void set_clips(Options& options, Text text) {
    const std::size_t comma = text.find(',');
    ClipChoice& clips = options.settings.clips;
    clips.first = decl::trimmed(std::string_view(text).substr(0, comma));
    clips.second = comma == std::string::npos ? "" : decl::trimmed(std::string_view(text).substr(comma + 1));
    if (clips.first.empty() || (comma != std::string::npos && clips.second.empty())) {
        throw Expected("a clip's name, or two with a comma between them");
    }
}

template <bool Settings::* member, bool value = true>
void set(Options& options, Text /*unused*/) {
    options.settings.*member = value;
}

std::string help();

constexpr std::array kOptions{
    Option{{"screenshot", "FILE.png", "Write one frame, with no window"}, set_screenshot},
    Option{{"stats", "", "Print one frame's counts as JSON, with no window"},
           [](Options& o, Text) { o.prints_statistics = true; }},
    Option{{"camera", "\"X Y Z YAW PITCH\"", "Start here, not at the player start"},
           [](Options& o, Text t) { o.camera = camera_from(t); }},
    Option{{"size", "WxH", "Of the window or the screenshot (1280x720)"}, set_size},
    Option{{"supersample", "N", "Draw screenshots N times as wide and high, and shrink them"}, set_supersample},
    Option{{"fov", "DEGREES", "The vertical field of view (65)"},
           [](Options& o, Text t) { o.settings.field_of_view = number_within(t, 1, 170); }},
    Option{{"time", "SECONDS", "The clock of materials and clips (0)"},
           [](Options& o, Text t) { o.settings.time = number_within(t, -1e9, 1e9); }},
    Option{{"play", "CLIPS", "Play a clip on the animated models, or blend two, such as idle,walk"}, set_clips},
    Option{{"blend", "SHARE", "The second clip's share, from 0 to 1 (0.5)"},
           [](Options& o, Text t) { o.settings.clips.blend = static_cast<float>(number_within(t, 0, 1)); }},
    Option{{"module", "FILE", "Run the game in this shared library, and swap its code when it changes"},
           [](Options& o, Text t) { o.module = path_from(t); }},
    Option{{"input", "STEPS", "First hold keys for so many seconds, such as \"2 forward; 1 yaw=90 fire\""},
           [](Options& o, Text t) { o.input = parse_input(t); }},
    Option{{"view", "lit|fullbright|area|chunk|lod|mip|baked|probes",
            "Light the materials; colour by area, chunk, detail or mip; or show the baked light"},
           set_shading},
    Option{{"with", "EFFECTS", "Switch on any of shadows, baked, occlusion, environment, sky, parallax and smoothing"},
           switch_effects<true>},
    Option{{"without", "EFFECTS", "Switch them off, such as shadows,smoothing"}, switch_effects<false>},
    Option{{"shadow-memory", "MIB", "The most that shadow maps take (256)"},
           [](Options& o, Text t) {
               o.settings.shadow_budget = static_cast<std::size_t>(number_within(t, 0, 65536) * (1 << 20));
           }},
    Option{{"wireframe", "", "Outline the triangles"}, set<&Settings::shows_wireframe>},
    Option{{"portals", "", "Outline the portals"}, set<&Settings::shows_portals>},
    Option{{"shapes", "", "Outline the physics shapes"}, set<&Settings::shows_shapes>},
    Option{{"clip", "", "Outline the clip volumes and ladders"}, set<&Settings::shows_clip>},
    Option{{"triggers", "", "Outline the triggers"}, set<&Settings::shows_triggers>},
    Option{{"entities", "", "Mark the point entities, with names and targets"}, set<&Settings::shows_entities>},
    Option{{"navigation", "", "Outline the first navigation mesh"},
           [](Options& o, Text) { o.settings.shown_navigation = 0; }},
    Option{{"walk", "", "Walk as a player does, instead of flying"}, set<&Settings::walks>},
    Option{{"pointfile", "FILE.lin", "Draw the path of a leak"}, set_pointfile},
    Option{{"flashlight", "", "Light what you look at"}, set<&Settings::has_flashlight>},
    Option{{"ambient", "LEVEL", "Add light everywhere; 1 is about fullbright (0)"},
           [](Options& o, Text t) { o.settings.ambient = static_cast<float>(number_within(t, 0, 16)); }},
    Option{{"exposure", "FACTOR", "Multiply the picture's light (1)"},
           [](Options& o, Text t) { o.settings.exposure = static_cast<float>(number_within(t, 0, 256)); }},
    Option{{"close", "PORTALS", "Close these portals, such as 0,3, or all"}, close_portals},
    Option{{"no-cull", "", "Reject nothing by table, portal or frustum"}, set<&Settings::culls, false>},
    Option{{"freeze", "\"X Y Z YAW PITCH\"", "Draw what this camera would"},
           [](Options& o, Text t) { o.settings.frozen = camera_from(t); }},
    Option{{"shaders", "FOLDER", "Take the GLSL from here, and reload it when it changes"},
           [](Options& o, Text t) { o.shaders = path_from(t); }},
    Option{{"follow", "", "For 'bspc view', which sends its faults on standard input"},
           [](Options& o, Text) { o.follows = true; }},
    Option{{"version", "", "Print the version"}, [](Options& o, Text) { o.reply = "bspview " BSPC_VERSION "\n"; }},
    Option{{"help", "", "Print this", 'h'}, [](Options& o, Text) { o.reply = help(); }},
};

std::vector<options::Description> descriptions() {
    return {kOptions.begin(), kOptions.end()};
}

std::string help() {
    return R"(usage: bspview FILE.bmap [OPTION]...

Fly or walk through a compiled map, or take a screenshot of it.

The window lists its keys, and reads the map again whenever that is compiled.
Angles are degrees: yaw turns counter-clockwise from +X, and a positive pitch
looks down.

)" + options::help("Options", descriptions()) +
           R"(
Examples:
  bspview maps/start.bmap
  bspview maps/start.bmap --view area --portals
  bspview maps/start.bmap --screenshot hall.png --camera "-160 0 64 0 5"

Exit status:
  0  done
  1  a file cannot be used, or there is no OpenGL
  2  the command was wrong
)";
}

}  // namespace

Options parse_options(std::span<const std::string> arguments) {
    const auto [assignments, operands] = options::parse(descriptions(), arguments);
    Options options;
    for (const options::Assignment& given : assignments) {
        std::ranges::find(kOptions, given.name, &Option::name)->assign(options, given);
    }
    if (!options.reply.empty()) {
        return options;
    }
    if (operands.size() != 1) {
        throw UsageError(fmt::format("expected one .bmap file, found {}", operands.size()));
    }
    if (operands.front().empty()) {
        throw UsageError("the name of the .bmap file is empty");
    }
    options.map = operands.front();
    if (options.settings.clips.second.empty() &&
        std::ranges::count(assignments, "blend", &options::Assignment::name) > 0) {
        throw UsageError("--blend needs two clips, such as --play idle,walk");
    }
    if (options.pointfile.empty()) {
        options.pointfile = std::filesystem::path(options.map).replace_extension(".lin");
    }
    if (std::max(options.size.width, options.size.height) * options.supersample > kLongestSide) {
        throw UsageError(fmt::format("--size times --supersample is more than {} on a side", kLongestSide));
    }
    if (std::error_code ignored; std::filesystem::equivalent(options.map, options.screenshot, ignored)) {
        throw UsageError("the screenshot would replace the map");
    }
    return options;
}

}  // namespace bspview
