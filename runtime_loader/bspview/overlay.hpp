#pragma once

#include "bspview/session.hpp"

namespace bspview {

/// The text over the picture. It takes no input, and needs a current GL context while it lives.
class Overlay {
public:
    /// The scale is in pixels for each of the font's.
    explicit Overlay(float scale);
    Overlay(const Overlay&) = delete;
    Overlay& operator=(const Overlay&) = delete;
    ~Overlay();

    /// Into the framebuffer that is bound.
    static void draw(const Session& session, Size size, bool has_crosshair);

    /// For a window that has no map to show yet.
    static void draw(const News& news, Size size);
};

}  // namespace bspview
