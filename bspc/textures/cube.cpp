#include "textures/image_operations.hpp"

#include <numbers>

namespace bspc::textures {
namespace {

/// Where a square picture looks, and where its columns and its rows run.
struct View {
    Direction out;
    Direction right;
    Direction down;
};

constexpr std::array<View, 6> kGlViews{{
    {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
    {{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
    {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}},
    {{0, -1, 0}, {1, 0, 0}, {0, 0, -1}},
    {{0, 0, 1}, {1, 0, 0}, {0, -1, 0}},
    {{0, 0, -1}, {-1, 0, 0}, {0, -1, 0}},
}};

/// What an upright camera sees, that starts by facing +X.
constexpr std::array<View, 6> kCameraViews{{
    {{1, 0, 0}, {0, -1, 0}, {0, 0, -1}},
    {{-1, 0, 0}, {0, 1, 0}, {0, 0, -1}},
    {{0, 1, 0}, {1, 0, 0}, {0, 0, -1}},
    {{0, -1, 0}, {-1, 0, 0}, {0, 0, -1}},
    {{0, 0, 1}, {0, -1, 0}, {1, 0, 0}},
    {{0, 0, -1}, {0, -1, 0}, {-1, 0, 0}},
}};

/// Through the middle of a texel, to the cube whose faces are 1 from its centre.
Direction toward(const View& view, std::uint32_t x, std::uint32_t y, std::uint32_t size) {
    const float s = static_cast<float>(2 * x + 1) / static_cast<float>(size) - 1;
    const float t = static_cast<float>(2 * y + 1) / static_cast<float>(size) - 1;
    const auto part = [&](std::size_t axis) { return view.out[axis] + s * view.right[axis] + t * view.down[axis]; };
    return {part(0), part(1), part(2)};
}

Image turned(const Image& side, const View& from, const View& to) {
    const auto along = [&](const Direction& axis, std::uint32_t x, std::uint32_t y) {
        const float with_x = dot(axis, to.right);
        const std::uint32_t place = with_x != 0 ? x : y;
        return with_x + dot(axis, to.down) > 0 ? place : side.width - 1 - place;
    };
    return paint(side.width, side.width, [&](std::uint32_t x, std::uint32_t y) {
        return side.at(along(from.right, x, y), along(from.down, x, y));
    });
}

/// atan2 in turns. The C library's may round differently from one CPU to the next.
float angle_in_turns(float y, float x) {
    double tangent = std::min(std::abs(x), std::abs(y)) / std::max({std::abs(x), std::abs(y), 1e-20F});
    // Halving the angle twice makes four terms of the series enough.
    for (int halving = 0; halving < 2; ++halving) {
        tangent /= 1 + std::sqrt(1 + tangent * tangent);
    }
    const double square = tangent * tangent;
    double turns = tangent * (1 - square * (1.0 / 3 - square * (1.0 / 5 - square / 7))) * 2 / std::numbers::pi;
    turns = std::abs(y) > std::abs(x) ? 0.25 - turns : turns;
    turns = x < 0 ? 0.5 - turns : turns;
    return static_cast<float>(y < 0 ? -turns : turns);
}

/// Bilinear, with texels' middles at whole numbers. Columns wrap and rows do not.
Rgba sample(const Image& image, float x, float y) {
    y = std::max(0.0F, y);
    const auto left = static_cast<std::uint32_t>(x);
    const auto top = static_cast<std::uint32_t>(y);
    const auto mix = [](float a, float b, float place) { return a + (b - a) * (place - std::floor(place)); };
    Rgba texel;
    for (std::size_t channel = 0; channel < 4; ++channel) {
        const auto in_row = [&](std::uint32_t row) {
            row = std::min(row, image.height - 1);
            return mix(image.at(left % image.width, row)[channel], image.at((left + 1) % image.width, row)[channel], x);
        };
        texel[channel] = to_byte(mix(in_row(top), in_row(top + 1), y));
    }
    return texel;
}

Image enlarged(const Image& side, std::uint32_t size) {
    const auto place = [&](std::uint32_t index, std::uint32_t texels) {
        const auto old_size = static_cast<float>(texels);
        const float middle = (static_cast<float>(index) + 0.5F) / static_cast<float>(size);
        return std::clamp(middle * old_size - 0.5F, 0.0F, old_size - 1);
    };
    return paint(size, size, [&](std::uint32_t x, std::uint32_t y) {
        return sample(side, place(x, side.width), place(y, side.height));
    });
}

/// A part of the sky, with its colour times the share of a hemisphere that it covers.
struct Patch {
    Direction direction{};
    std::array<float, 3> light{};
};

std::vector<Patch> patches_of(const Faces& cube) {
    constexpr std::uint32_t kAcross = 12;
    const std::uint32_t size = cube[0].width;
    // A small cube is sampled more finely than its texels, so that every patch gets some.
    const std::uint32_t steps = kAcross * ((size + kAcross - 1) / kAcross);
    const float share = 2 / (std::numbers::pi_v<float> * static_cast<float>(steps * steps));
    std::vector<Patch> patches(cube.size() * kAcross * kAcross);
    for (std::size_t index = 0; index < patches.size(); ++index) {
        const std::size_t face = index / kAcross / kAcross;
        const auto column = static_cast<std::uint32_t>(index % kAcross);
        const auto row = static_cast<std::uint32_t>(index / kAcross % kAcross);
        const Direction middle = toward(kGlViews[face], column, row, kAcross);
        const float weight = share / (dot(middle, middle) * std::sqrt(dot(middle, middle)));
        patches[index].direction = normalized(middle);
        const std::uint32_t span = steps / kAcross;
        for (std::uint32_t i = 0; i < span * span; ++i) {
            const Rgba& texel = stretched(cube[face], column * span + i % span, row * span + i / span, steps, steps);
            for (std::size_t channel = 0; channel < 3; ++channel) {
                patches[index].light[channel] += weight * static_cast<float>(texel[channel]);
            }
        }
    }
    return patches;
}

}  // namespace

Faces paint_cube(std::uint32_t size, const std::function<Rgba(const Direction&)>& texel) {
    Faces cube;
    for (const View& view : kGlViews) {
        cube.push_back(paint(
            size, size, [&](std::uint32_t x, std::uint32_t y) { return texel(normalized(toward(view, x, y, size))); }));
    }
    return cube;
}

Faces cube_from_sides(Faces sides, decl::ImageLayout layout) {
    const std::uint32_t size = std::ranges::max_element(sides, {}, &Image::width)->width;
    for (Image& side : sides) {
        if (side.width < size || side.height != size) {
            side = enlarged(side, size);
        }
    }
    if (layout == decl::ImageLayout::cube) {
        return sides;
    }
    if (layout == decl::ImageLayout::quake_cube) {
        // ft, bk, lf and rt look along -Y, +Y, -X and +X.
        std::reverse(sides.begin(), sides.begin() + 4);
    }
    for (std::size_t face = 0; face < sides.size(); ++face) {
        sides[face] = turned(sides[face], kCameraViews[face], kGlViews[face]);
    }
    return sides;
}

Faces cube_from_cross(const Image& cross) {
    constexpr std::array<std::array<std::uint32_t, 2>, 6> kSquares{{{1, 1}, {3, 1}, {0, 1}, {2, 1}, {1, 0}, {1, 2}}};
    const std::uint32_t size = cross.width / 4;
    Faces sides;
    for (const auto& square : kSquares) {
        sides.push_back(paint(size, size, [&](std::uint32_t x, std::uint32_t y) {
            return cross.at(square[0] * size + x, square[1] * size + y);
        }));
    }
    return cube_from_sides(std::move(sides), decl::ImageLayout::camera_cube);
}

Faces cube_from_panorama(const Image& panorama, bool is_hdr) {
    return paint_cube(std::max(1U, std::min(panorama.width / 4, panorama.height / 2)), [&](const Direction& to) {
        const float from_axis = std::sqrt(to[0] * to[0] + to[1] * to[1]);
        // A whole turn is added, to keep clear of negative columns.
        const float s = 1.5F + angle_in_turns(to[1], to[0]);
        const float t = 2 * angle_in_turns(from_axis, to[2]);
        const auto place = [&](float share, std::uint32_t texels) {
            return is_hdr ? std::floor(share * static_cast<float>(texels)) : share * static_cast<float>(texels) - 0.5F;
        };
        return sample(panorama, place(s, panorama.width), place(t, panorama.height));
    });
}

Faces blur_cube(const Faces& cube, int cosine_power, float brightness) {
    constexpr std::uint32_t kSize = 32;
    const std::vector<Patch> patches = patches_of(cube);
    return paint_cube(kSize, [&](const Direction& direction) {
        std::array<float, 3> sum{};
        for (const Patch& patch : patches) {
            const float cosine = std::max(0.0F, dot(direction, patch.direction));
            float weight = brightness;
            for (int i = 0; i < cosine_power; ++i) {
                weight *= cosine;
            }
            for (std::size_t channel = 0; channel < 3; ++channel) {
                sum[channel] += weight * patch.light[channel];
            }
        }
        return Rgba{to_byte(sum[0]), to_byte(sum[1]), to_byte(sum[2]), 255};
    });
}

}  // namespace bspc::textures
