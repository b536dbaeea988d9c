#pragma once

#include "bspview/viewer.hpp"
#include "formats/image.hpp"

namespace bspview {

struct Capture {
    formats::Image image;
    renderer::Statistics statistics;
};

/// Draws one frame off the screen, once its textures are loaded. Each pixel is the mean of `supersample` squared.
Capture capture(Viewer& viewer, Size size, int supersample = 1);

/// Throws Failure.
void save_png(const std::filesystem::path& path, const formats::Image& image);

}  // namespace bspview
