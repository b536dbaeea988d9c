#include "textures/image_operations.hpp"

#include <optional>

namespace bspc::textures {

// The C library's pow() may round differently from one CPU to the next.
double srgb_to_linear(double value) {
    if (value <= 0.04045) {
        return value / 12.92;
    }
    const double base = (value + 0.055) / 1.055;
    const double square = base * base;
    // The 2.4th power is the square times the square's fifth root, which Newton's method finds.
    double root = 1;
    for (int step = 0; step < 20; ++step) {
        root = (4 * root + square / (root * root * root * root)) / 5;
    }
    return square * root;
}

namespace {

using Linear = std::array<float, 4>;

class Srgb {
public:
    Srgb() {
        std::size_t step = 0;
        for (std::size_t byte = 0; byte < linear_.size(); ++byte) {
            const auto value = static_cast<double>(byte);
            linear_[byte] = static_cast<float>(srgb_to_linear(value / 255));
            const double end = srgb_to_linear((value + 0.5) / 255) * kSteps;
            for (; step <= kSteps && static_cast<double>(step) + 0.5 < end; ++step) {
                bytes_[step] = static_cast<std::uint8_t>(byte);
            }
        }
    }

    [[nodiscard]] float decode(std::uint8_t byte) const { return linear_[byte]; }
    [[nodiscard]] std::uint8_t encode(float light) const {
        return bytes_[static_cast<std::size_t>(std::min(light, 1.0F) * kSteps)];
    }

private:
    /// Five to a byte where the curve is steepest, so that every byte comes back as itself.
    static constexpr std::size_t kSteps = 16384;

    std::array<float, 256> linear_{};
    std::array<std::uint8_t, kSteps + 1> bytes_{};
};

// A space turns texels into values whose mean makes sense, and back.

struct ColorSpace {
    const Srgb& srgb;
    bool alpha_is_opacity;

    /// Never zero, so that a wholly clear region keeps its colour.
    [[nodiscard]] float weight(float alpha) const { return alpha_is_opacity ? alpha + 0.25F : 1; }

    [[nodiscard]] Linear decode(const Rgba& texel) const {
        const float alpha = texel[3];
        const float scale = weight(alpha);
        return {srgb.decode(texel[0]) * scale, srgb.decode(texel[1]) * scale, srgb.decode(texel[2]) * scale, alpha};
    }
    [[nodiscard]] Rgba encode(const Linear& value) const {
        const float scale = 1 / weight(value[3]);
        return {srgb.encode(value[0] * scale), srgb.encode(value[1] * scale), srgb.encode(value[2] * scale),
                to_byte(value[3])};
    }
};

struct NormalSpace {
    static Linear decode(const Rgba& texel) {
        const Direction normal = decode_normal(texel);
        return {normal[0], normal[1], normal[2], static_cast<float>(texel[3])};
    }
    /// Two channels cannot hold a normal that points into the surface.
    static Rgba encode(const Linear& value) {
        return encode_normal({value[0], value[1], std::max(0.0F, value[2])}, to_byte(value[3]));
    }
};

struct DataSpace {
    static Linear decode(const Rgba& texel) {
        const auto part = [&](std::size_t channel) { return static_cast<float>(texel[channel]); };
        return {part(0), part(1), part(2), part(3)};
    }
    static Rgba encode(const Linear& value) {
        return {to_byte(value[0]), to_byte(value[1]), to_byte(value[2]), to_byte(value[3])};
    }
};

/// The finer level's texels, along one axis, that a coarser texel covers: they start at twice its index.
struct Footprint {
    std::size_t count;
    std::array<float, 3> weights;

    Footprint(std::size_t index, std::size_t finer_size) : count(2), weights{0.5F, 0.5F, 0} {
        const auto share = [&](std::size_t part) { return static_cast<float>(part) / static_cast<float>(finer_size); };
        if (finer_size == 1) {
            count = 1;
            weights = {1, 0, 0};
        } else if (finer_size % 2 == 1) {
            count = 3;
            weights = {share(finer_size / 2 - index), share(finer_size / 2), share(index + 1)};
        }
    }
};

struct LinearImage {
    std::uint32_t width;
    std::uint32_t height;
    std::vector<Linear> values;
};

template <class Value>
LinearImage halved(std::uint32_t width, std::uint32_t height, const Value& value_at) {
    LinearImage half{std::max(1U, width / 2), std::max(1U, height / 2)};
    half.values.reserve(std::size_t{half.width} * half.height);
    for (std::size_t y = 0; y < half.height; ++y) {
        const Footprint rows(y, height);
        for (std::size_t x = 0; x < half.width; ++x) {
            const Footprint columns(x, width);
            Linear sum{};
            for (std::size_t row = 0; row < rows.count; ++row) {
                for (std::size_t column = 0; column < columns.count; ++column) {
                    const Linear value = value_at((2 * y + row) * width + 2 * x + column);
                    const float weight = rows.weights[row] * columns.weights[column];
                    for (std::size_t channel = 0; channel < 4; ++channel) {
                        sum[channel] += weight * value[channel];
                    }
                }
            }
            half.values.push_back(sum);
        }
    }
    return half;
}

/// The share of an image's texels that pass an alpha test.
class Coverage {
public:
    Coverage(const Image& image, float threshold)
        : cut_(highest_failing_alpha(threshold)), total_(image.pixels.size()) {
        passing_ = std::ranges::count_if(image.pixels, [&](const Rgba& texel) { return texel[3] > cut_; });
    }

    /// Stretches the level's alphas so that as many of the most opaque pass. After Castaño, "Computing Alpha Mipmaps".
    void impose(Image& level) const {
        std::array<std::size_t, 256> counts{};
        for (const Rgba& texel : level.pixels) {
            ++counts[texel[3]];
        }
        std::size_t wanted = (passing_ * level.pixels.size() + total_ / 2) / total_;
        const std::size_t leeway = std::min(wanted, level.pixels.size() - wanted) / 10;
        // Alphas above the pivot pass, and `wanted` of those equal to it. Where there is a choice, it stays at the cut.
        int pivot = 255;
        while (pivot > 0 && (wanted > counts[pivot] || (wanted == counts[pivot] && pivot > cut_))) {
            wanted -= counts[pivot--];
        }
        // An even pattern such as a grating soon has one alpha throughout, so ties are spread. That would fray a
        // straight edge, so a few ties all go the same way.
        if (std::min(wanted, counts[pivot] - wanted) <= leeway) {
            wanted = 2 * wanted >= counts[pivot] ? counts[pivot] : 0;
        }
        std::size_t owed = counts[pivot] / 2;
        for (Rgba& texel : level.pixels) {
            const int alpha = texel[3];
            bool passes = alpha > pivot;
            if (alpha == pivot) {
                owed += wanted;
                passes = owed >= counts[pivot];
                owed -= passes ? counts[pivot] : 0;
            }
            texel[3] = static_cast<std::uint8_t>(passes ? 255 - (255 - alpha) * (254 - cut_) / std::max(1, 255 - pivot)
                                                        : alpha * cut_ / std::max(1, pivot));
        }
    }

private:
    int cut_;  ///< The highest alpha that fails.
    std::size_t total_;
    std::size_t passing_ = 0;
};

template <class Space>
void descend(Image image, const Space& space, const std::optional<Coverage>& coverage,
             const std::function<void(const Image&)>& take) {
    take(image);
    // Each level comes from the last one's unrounded values, so that errors do not add up.
    std::optional<LinearImage> level;
    while (image.pixels.size() > 1) {
        level = level ? halved(image.width, image.height, [&](std::size_t i) { return level->values[i]; })
                      : halved(image.width, image.height, [&](std::size_t i) { return space.decode(image.pixels[i]); });
        image.width = level->width;
        image.height = level->height;
        image.pixels.resize(level->values.size());
        std::ranges::transform(level->values, image.pixels.begin(), [&](const Linear& v) { return space.encode(v); });
        if (coverage) {
            coverage->impose(image);
        }
        take(image);
    }
}

}  // namespace

void for_each_mip_level(Image image, TextureUse use, float alpha_threshold,
                        const std::function<void(const Image&)>& take) {
    if (use == TextureUse::normal) {
        for (Rgba& texel : image.pixels) {
            texel = NormalSpace::encode(NormalSpace::decode(texel));
        }
        descend(std::move(image), NormalSpace{}, std::nullopt, take);
    } else if (use == TextureUse::data) {
        descend(std::move(image), DataSpace{}, std::nullopt, take);
    } else {
        static const Srgb srgb;
        const bool is_tested = use == TextureUse::alpha_tested;
        const auto coverage = is_tested ? std::optional(Coverage(image, alpha_threshold)) : std::nullopt;
        descend(std::move(image), ColorSpace{srgb, is_tested || use == TextureUse::blended}, coverage, take);
    }
}

}  // namespace bspc::textures
