#include "write/canvas.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "geometry/vector.hpp"

namespace bspc {
namespace {

void blend(formats::Image& image, int x, int y, const formats::Rgba& colour, double share) {
    if (x < 0 || y < 0 || x >= static_cast<int>(image.width) || y >= static_cast<int>(image.height)) {
        return;
    }
    formats::Rgba& pixel = image.at(x, y);
    for (std::size_t channel = 0; channel < 3; ++channel) {
        pixel[channel] = static_cast<std::uint8_t>(std::lround(std::lerp(pixel[channel], colour[channel], share)));
    }
}

int within(double position, std::uint32_t size) {
    return static_cast<int>(std::clamp(position, 0.0, static_cast<double>(size)));
}

}  // namespace

void draw_line(formats::Image& image, const Eigen::Vector2d& from, const Eigen::Vector2d& to, double width,
               const formats::Rgba& colour) {
    const Eigen::Vector2d low = from.cwiseMin(to).array() - width;
    const Eigen::Vector2d high = from.cwiseMax(to).array() + width + 1;
    for (int y = within(low.y(), image.height); y < within(high.y(), image.height); ++y) {
        for (int x = within(low.x(), image.width); x < within(high.x(), image.width); ++x) {
            const double distance = std::sqrt(
                squared_distance_to_segment({x + 0.5, y + 0.5, 0}, {from.x(), from.y(), 0}, {to.x(), to.y(), 0}));
            if (const double cover = (width + 1) / 2 - distance; cover > 0) {
                blend(image, x, y, colour, std::min(cover, 1.0));
            }
        }
    }
}

void fill_convex(formats::Image& image, std::span<const Eigen::Vector2d> corners, const formats::Rgba& colour) {
    const auto first_from = [](double edge, std::uint32_t size) {
        return static_cast<std::size_t>(std::clamp(std::ceil(edge - 0.5), 0.0, static_cast<double>(size)));
    };
    const auto [top, bottom] = std::ranges::minmax(corners, {}, [](const Eigen::Vector2d& each) { return each.y(); });
    for (std::size_t row = first_from(top.y(), image.height); row < first_from(bottom.y(), image.height); ++row) {
        const double y = static_cast<double>(row) + 0.5;
        double left = image.width;
        double right = 0;
        const Eigen::Vector2d* from = &corners.back();
        for (const Eigen::Vector2d& to : corners) {
            if ((from->y() <= y) != (to.y() <= y)) {
                const double x = from->x() + (to.x() - from->x()) * (y - from->y()) / (to.y() - from->y());
                left = std::min(left, x);
                right = std::max(right, x);
            }
            from = &to;
        }
        for (std::size_t column = first_from(left, image.width); column < first_from(right, image.width); ++column) {
            image.pixels[row * image.width + column] = colour;
        }
    }
}

void draw_number(formats::Image& image, const Eigen::Vector2d& position, unsigned number, const formats::Rgba& colour) {
    // Five rows of three dots, one octal digit to a row.
    constexpr std::array<unsigned, 10> kDigits{075557, 026227, 071747, 071717, 055711,
                                               074717, 074757, 071111, 075757, 075717};
    constexpr int kDot = 2;
    const std::string text = std::to_string(number);
    const int columns = 4 * static_cast<int>(text.size()) + 1;
    const int left = within(position.x(), image.width) - columns * kDot / 2;
    const int top = within(position.y(), image.height) - 7 * kDot / 2;
    for (int y = 0; y < 7 * kDot; ++y) {
        for (int x = 0; x < columns * kDot; ++x) {
            const int row = y / kDot;
            const int column = x / kDot % 4;
            const bool is_lit = row >= 1 && row <= 5 && column != 0 &&
                                (kDigits[text[x / kDot / 4] - '0'] >> (3 * (5 - row) + 3 - column) & 1U) != 0;
            blend(image, left + x, top + y, is_lit ? colour : formats::Rgba{}, is_lit ? 1 : 0.6);
        }
    }
}

}  // namespace bspc
