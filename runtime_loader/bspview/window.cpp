#include "bspview/window.hpp"

#include <GLFW/glfw3.h>
#include <epoxy/gl.h>
#include <fmt/core.h>
#ifdef BSPC_CHECKS_LEAKS
#include <sanitizer/lsan_interface.h>
#endif

#include <algorithm>
#include <cmath>
#include <utility>

#include "bspview/capture.hpp"
#include "bspview/controls.hpp"
#include "bspview/overlay.hpp"

namespace bspview {
namespace {

/// In seconds.
constexpr double kBetweenLooksAtFiles = 0.2;
constexpr double kBetweenLooksAtModule = 0.02;
/// In seconds. After a stall, the camera, the clock and the game go on by no more than this.
constexpr double kLongestStep = 0.25;

/// In seconds. For this long, a picture whose camera stands still is not drawn again while a compile runs. A driver
/// that draws on the CPU would take half of the cores from it.
constexpr double kLongestWaitForCompile = 0.5;
constexpr int kMillisecondsBetweenLooksAtInput = 5;

class Window {
public:
    Window(const std::string& title, Size size) {
        if (glfwInit() == GLFW_FALSE) {
            fail("there is no display", "; --screenshot FILE.png needs none");
        }
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
        glfwWindowHint(GLFW_DEPTH_BITS, 0);
        glfwWindowHint(GLFW_STENCIL_BITS, 0);
        handle_ = glfwCreateWindow(size.width, size.height, title.c_str(), nullptr, nullptr);
        if (handle_ == nullptr) {
            fail("the display has no OpenGL 3.3", "");
        }
        glfwMakeContextCurrent(handle_);
        glfwSwapInterval(1);
    }
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window() {
#ifdef BSPC_CHECKS_LEAKS
        // GLFW unloads the driver, after which the memory that the driver keeps would pass for a leak.
        __lsan_do_leak_check();
#endif
        glfwTerminate();
    }

    [[nodiscard]] GLFWwindow* handle() const { return handle_; }

    /// In pixels. It is 0 while the window is minimised.
    [[nodiscard]] Size size() const {
        Size size;
        glfwGetFramebufferSize(handle_, &size.width, &size.height);
        return size;
    }

    [[nodiscard]] float scale() const {
        float scale = 1;
        glfwGetWindowContentScale(handle_, &scale, nullptr);
        return std::max(1.0F, std::round(scale));
    }

    [[nodiscard]] bool hides_cursor() const { return glfwGetInputMode(handle_, GLFW_CURSOR) == GLFW_CURSOR_DISABLED; }

    /// Right and up, from -1 to 1. A cursor that is hidden or outside counts as in the middle.
    [[nodiscard]] std::array<double, 2> cursor() const {
        Size size;
        double x = 0;
        double y = 0;
        glfwGetWindowSize(handle_, &size.width, &size.height);
        glfwGetCursorPos(handle_, &x, &y);
        const std::array place{2 * x / size.width - 1, 1 - 2 * y / size.height};
        const bool is_inside = std::abs(place[0]) <= 1 && std::abs(place[1]) <= 1;
        return is_inside && !hides_cursor() ? place : std::array{0.0, 0.0};
    }

private:
    [[noreturn]] static void fail(std::string_view what, std::string_view advice) {
        const char* reason = nullptr;
        glfwGetError(&reason);
        const std::string message =
            fmt::format("{} ({}){}", what, reason != nullptr ? reason : "no reason given", advice);
        glfwTerminate();
        throw std::runtime_error(message);
    }

    GLFWwindow* handle_ = nullptr;
};

/// In the current folder, under a name that is not taken.
void save_screenshot(Session& session, const Options& options, Size size) {
    try {
        std::filesystem::path path;
        for (int number = 1; path.empty() || std::filesystem::exists(path); ++number) {
            path = fmt::format("{}-{}.png", options.map.stem().string(), number);
        }
        save_png(path, capture(session.viewer, size, options.supersample).image);
        session.say({"saved " + path.string()});
    } catch (const std::runtime_error& error) {
        session.say({error.what(), true});
    }
}

void draw(const Window& window, Session& session, const Options& options) {
    const Size size = window.size();
    if (size.width <= 0 || size.height <= 0) {
        glfwWaitEventsTimeout(kBetweenLooksAtFiles);
        return;
    }
    if (std::exchange(session.wants_screenshot, false)) {
        save_screenshot(session, options, size);
    }
    session.statistics = session.viewer.draw(size);
    for (const std::string& error : session.viewer.take_errors()) {
        session.say({error, true});
    }
    const auto [right, up] = window.cursor();
    session.under_cursor = session.viewer.pick(size, right, up);
    Overlay::draw(session, size, window.hides_cursor());
    glfwSwapBuffers(window.handle());
}

/// Shows the news until it names a map that can be opened. Returns nothing if the window or the news ends first.
std::optional<OpenMap> wait_for_map(const Window& window, News& news, std::ostream& err) {
    constexpr int kMillisecondsBetweenFrames = 50;
    glfwSetInputMode(window.handle(), GLFW_STICKY_KEYS, GLFW_TRUE);
    formats::FileStamp refused{};
    while (glfwWindowShouldClose(window.handle()) == GLFW_FALSE &&
           glfwGetKey(window.handle(), GLFW_KEY_ESCAPE) != GLFW_PRESS && listen(kMillisecondsBetweenFrames, news)) {
        if (const formats::FileStamp stamp = formats::stamp_of(news.map); stamp != refused) {
            try {
                return open_map(news.map);
            } catch (const Failure& error) {
                err << "bspview: error: " << error.what() << '\n';
                refused = stamp;
            }
        }
        glClear(GL_COLOR_BUFFER_BIT);
        Overlay::draw(news, window.size());
        glfwSwapBuffers(window.handle());
        glfwPollEvents();
    }
    return std::nullopt;
}

/// Returns whether a compile has ended. `rest_until` is the time before which no frame is needed.
bool follow_news(Session& session, double& rest_until) {
    const std::size_t before = session.news.results;
    const bool was_idle = session.news.activity.empty();
    const int wait = glfwGetTime() < rest_until ? kMillisecondsBetweenLooksAtInput : 0;
    session.wants_to_quit = !listen(wait, session.news) || session.wants_to_quit;
    if (session.news.results != before || session.news.activity.empty()) {
        rest_until = 0;
    } else if (was_idle) {
        rest_until = glfwGetTime() + kLongestWaitForCompile;
    }
    session.tour.set_faults(session.news.faults, session.viewer);
    session.viewer.change_map(session.news.map);
    return session.news.results != before;
}

}  // namespace

void run_window(Options options, std::ostream& out, std::ostream& err) {
    std::optional<OpenMap> map = options.follows ? std::nullopt : std::optional(open_map(options.map));
    const Window window(options.map.filename().string() + " - bspview", options.size);
    const Overlay overlay(window.scale());
    News news;
    if (options.follows) {
        map = wait_for_map(window, news, err);
        options.map = news.map;
    }
    if (!map) {
        return;
    }
    Viewer viewer(options, std::move(*map));
    Session session{viewer, out, err};
    if (options.follows) {
        session.news = std::move(news);
    }
    Controls controls(window.handle(), session);
    session.say({"loaded " + options.map.string()});
    if (const std::optional<Message> note = viewer.note_on_shading()) {
        session.say(*note);
    }

    const auto pass_on_messages = [&] {
        for (const Message& message : viewer.take_messages()) {
            session.say(message);
        }
    };
    viewer.play(options.input, pass_on_messages);

    double last_frame = glfwGetTime();
    double last_look_at_files = last_frame;
    double last_look_at_module = last_frame;
    double rest_until = 0;
    Camera drawn_from = viewer.camera;
    while (glfwWindowShouldClose(window.handle()) == GLFW_FALSE && !session.wants_to_quit) {
        if ((options.follows && follow_news(session, rest_until)) ||
            last_frame - last_look_at_files >= kBetweenLooksAtFiles) {
            last_look_at_files = last_frame;
            for (const Message& message : viewer.reload_changed()) {
                session.under_cursor = {};
                session.say(message);
            }
        }
        const bool needs_frame = last_frame >= rest_until || viewer.camera != drawn_from || session.wants_screenshot ||
                                 !options.module.empty();
        if (needs_frame) {
            rest_until = 0;
            drawn_from = viewer.camera;
            draw(window, session, options);
        }
        glfwPollEvents();
        const double now = glfwGetTime();
        const double seconds = now - std::exchange(last_frame, now);
        if (needs_frame) {
            // Smoothed over a quarter of a second, so that it can be read.
            session.frame_seconds = std::lerp(session.frame_seconds, seconds, std::min(4 * seconds, 1.0));
        }
        session.message_age += seconds;
        if (now - last_look_at_module >= kBetweenLooksAtModule) {
            last_look_at_module = now;
            viewer.look_at_module(now);
        }
        controls.update(std::min(seconds, kLongestStep));
        session.tour.fly(seconds, viewer.camera);
        pass_on_messages();
    }
    viewer.stop_module();
    pass_on_messages();
}

}  // namespace bspview
