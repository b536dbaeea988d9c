#pragma once

#include <ostream>

#include "bspview/fault_tour.hpp"

namespace bspview {

/// What the window's keys change and its overlay shows.
struct Session {
    Viewer& viewer;
    std::ostream& out;
    std::ostream& err;

    /// In units a second.
    double speed = kDefaultSpeed;
    bool is_mouse_held = false;
    bool is_paused = false;
    bool shows_overlay = true;
    bool wants_screenshot = false;
    bool wants_to_quit = false;

    renderer::Statistics statistics;
    double frame_seconds = 0;
    Pick under_cursor;
    /// The latest, and how many seconds it has been there.
    Message message;
    double message_age = 0;
    News news{.activity = ""};
    FaultTour tour;

    void say(const Message& latest) {
        err << "bspview: " << (latest.is_error ? "error: " : "") << latest.text << '\n' << std::flush;
        message = latest;
        message_age = 0;
    }
};

}  // namespace bspview
