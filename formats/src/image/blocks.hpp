#pragma once

// Decoders for the 4 x 4 blocks of S3TC, RGTC and BPTC.

#include <algorithm>
#include <array>
#include <cmath>

#include "readers.hpp"

namespace formats::blocks {

using Block = std::array<Rgba, 16>;

/// With `may_be_clear`, endpoints in rising order mean three colours and transparent black.
inline Block colors(const char* bytes, bool may_be_clear) {
    const std::array ends{little_endian(bytes, 2), little_endian(bytes + 2, 2)};
    std::array<Rgba, 4> palette{};
    for (std::size_t i = 0; i < 2; ++i) {
        palette[i] = {widen(ends[i] >> 11, 31), widen(ends[i] >> 5 & 63, 63), widen(ends[i] & 31, 31), 255};
    }
    const bool has_four = !may_be_clear || ends[0] > ends[1];
    for (std::size_t channel = 0; channel < 4; ++channel) {
        const int first = palette[0][channel];
        const int second = palette[1][channel];
        palette[2][channel] = static_cast<std::uint8_t>(has_four ? (2 * first + second + 1) / 3 : (first + second) / 2);
        palette[3][channel] = static_cast<std::uint8_t>(has_four ? (first + 2 * second + 1) / 3 : 0);
    }
    const std::uint64_t indices = little_endian(bytes + 4, 4);
    Block block;
    for (std::size_t i = 0; i < block.size(); ++i) {
        block[i] = palette[indices >> (2 * i) & 3];
    }
    return block;
}

/// Fills one channel from two endpoints and sixteen 3-bit indices.
inline void ramp(const char* bytes, std::size_t channel, Block& block) {
    const int first = static_cast<std::uint8_t>(bytes[0]);
    const int second = static_cast<std::uint8_t>(bytes[1]);
    const int steps = first > second ? 7 : 5;
    std::array<int, 8> values{first, second, 0, 0, 0, 0, 0, 255};
    for (int step = 1; step < steps; ++step) {
        values[step + 1] = (first * (steps - step) + second * step + steps / 2) / steps;
    }
    const std::uint64_t indices = little_endian(bytes + 2, 6);
    for (std::size_t i = 0; i < block.size(); ++i) {
        block[i][channel] = static_cast<std::uint8_t>(values[indices >> (3 * i) & 7]);
    }
}

inline Block bc1(const char* bytes) {
    return colors(bytes, true);
}

inline Block bc2(const char* bytes) {
    Block block = colors(bytes + 8, false);
    const std::uint64_t alphas = little_endian(bytes, 8);
    for (std::size_t i = 0; i < block.size(); ++i) {
        block[i][3] = widen(alphas >> (4 * i) & 15, 15);
    }
    return block;
}

inline Block bc3(const char* bytes) {
    Block block = colors(bytes + 8, false);
    ramp(bytes, 3, block);
    return block;
}

/// Doom 3's normal maps: BC3 with red in the place of alpha.
inline Block rxgb(const char* bytes) {
    Block block = colors(bytes + 8, false);
    ramp(bytes, 0, block);
    return block;
}

/// As grey.
inline Block bc4(const char* bytes) {
    Block block{};
    ramp(bytes, 0, block);
    for (Rgba& pixel : block) {
        pixel = {pixel[0], pixel[0], pixel[0], 255};
    }
    return block;
}

/// As a normal map, whose blue follows from its red and green.
inline Block bc5(const char* bytes) {
    Block block{};
    ramp(bytes, 0, block);
    ramp(bytes + 8, 1, block);
    for (Rgba& pixel : block) {
        const int x = pixel[0] - 128;
        const int y = pixel[1] - 128;
        pixel[2] = static_cast<std::uint8_t>(128 + std::lround(std::sqrt(std::max(0, 127 * 127 - x * x - y * y))));
        pixel[3] = 255;
    }
    return block;
}

Block bc7(const char* bytes);

}  // namespace formats::blocks
