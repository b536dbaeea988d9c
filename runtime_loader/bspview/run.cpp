#include "bspview/run.hpp"

#include <fmt/core.h>

#include <ostream>

#include "bspview/capture.hpp"
#include "bspview/news.hpp"
#include "bspview/offscreen_context.hpp"
#include "bspview/window.hpp"

namespace bspview {
namespace {

std::string to_json(const renderer::Statistics& statistics, const Viewer& viewer) {
    const bmap::Leaf leaf = viewer.world().locate(viewer.camera.position);
    return fmt::format(
        R"({{"draw_calls": {}, "triangles": {}, "chunks": {}, "instances": {}, "lights": {}, "texture_bytes": {}, )"
        R"("shadow_draw_calls": {}, "shadow_bytes": {}, "area": {}, "chunk": {}, "camera": "{}"}})",
        statistics.draw_calls, statistics.triangles, statistics.chunks, statistics.instances, statistics.lights,
        statistics.texture_bytes, statistics.shadow_draw_calls, statistics.shadow_bytes, leaf.area, leaf.chunk,
        to_string(viewer.camera));
}

/// The map that `bspc view` has to show once it has nothing more to do.
std::filesystem::path finished_map(const std::filesystem::path& wanted) {
    News news;
    constexpr int kMillisecondsOfEachWait = 1000;
    while (!news.activity.empty() && listen(kMillisecondsOfEachWait, news)) {
    }
    if (news.map.empty()) {
        throw Failure(wanted, "the map did not compile, so there is nothing to show");
    }
    return news.map;
}

void run_offscreen(Options options, std::ostream& out, std::ostream& err) {
    if (std::exchange(options.follows, false)) {
        options.map = finished_map(options.map);
    }
    OpenMap map = open_map(options.map);
    const OffscreenContext context;
    Viewer viewer(options, std::move(map));
    // A player who starts above the floor has landed by then.
    constexpr double kSecondsToLand = 3;
    viewer.move({}, kSecondsToLand);
    const auto pass_on_messages = [&] {
        for (const Message& message : viewer.take_messages()) {
            if (message.is_error) {
                throw Failure(options.module, message.text);
            }
            err << "bspview: " << message.text << '\n';
        }
    };
    // A module draws in its frames, so it gets at least one.
    viewer.play(options.input.empty() && !options.module.empty() ? std::vector<InputStep>(1) : options.input,
                pass_on_messages);
    const Capture result = capture(viewer, options.size, options.supersample);
    if (const std::vector<std::string> errors = viewer.take_errors(); !errors.empty()) {
        throw Failure(options.map, errors.front());
    }
    if (!options.screenshot.empty()) {
        save_png(options.screenshot, result.image);
    }
    if (const std::optional<Message> note = viewer.note_on_shading()) {
        err << "bspview: " << note->text << '\n';
    }
    if (options.prints_statistics) {
        out << to_json(result.statistics, viewer) << '\n';
    }
    viewer.stop_module();
    pass_on_messages();
}

}  // namespace

int run(std::span<const std::string> arguments, std::ostream& out, std::ostream& err) {
    try {
        const Options options = parse_options(arguments);
        if (!options.reply.empty()) {
            out << options.reply;
        } else if (options.screenshot.empty() && !options.prints_statistics) {
            run_window(options, out, err);
        } else {
            run_offscreen(options, out, err);
        }
        if (!out.flush()) {
            throw std::runtime_error("standard output cannot be written");
        }
        return 0;
    } catch (const UsageError& error) {
        // In one piece, since `bspc view` writes to the same stream.
        err << fmt::format("bspview: error: {}; see 'bspview --help'\n", error.what());
        return 2;
    } catch (const std::bad_alloc&) {
        err << "bspview: error: there is not enough memory\n";
    } catch (const std::exception& error) {
        err << fmt::format("bspview: error: {}\n", error.what());
    }
    return 1;
}

}  // namespace bspview
