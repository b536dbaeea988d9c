// BC7, as the Khronos Data Format Specification describes it under "BPTC Compressed Texture Image Formats".

#include <bit>
#include <utility>

#include "blocks.hpp"

namespace formats::blocks {
namespace {

/// How many bits each field has.
struct Mode {
    unsigned subsets;
    unsigned partition;
    unsigned rotation;
    unsigned index_selection;
    unsigned color;
    unsigned alpha;
    unsigned low_bit_of_endpoint;
    unsigned low_bit_of_subset;
    unsigned index;
    unsigned second_index;
};

constexpr std::array kModes{
    Mode{3, 4, 0, 0, 4, 0, 1, 0, 3, 0}, Mode{2, 6, 0, 0, 6, 0, 0, 1, 3, 0}, Mode{3, 6, 0, 0, 5, 0, 0, 0, 2, 0},
    Mode{2, 6, 0, 0, 7, 0, 1, 0, 2, 0}, Mode{1, 0, 2, 1, 5, 6, 0, 0, 2, 3}, Mode{1, 0, 2, 0, 7, 8, 0, 0, 2, 2},
    Mode{1, 0, 0, 0, 7, 7, 1, 0, 4, 0}, Mode{2, 6, 0, 0, 5, 5, 1, 0, 2, 0},
};

struct Partition {
    /// Two bits for each texel, the first lowest: its subset.
    std::uint32_t subsets;
    /// A bit for each texel whose index is stored without its highest bit. Each subset has one.
    std::uint16_t anchors;
};

constexpr std::array<Partition, 64> kPartitionsOfTwo{{
    {0x50505050, 0x8001}, {0x40404040, 0x8001}, {0x54545454, 0x8001}, {0x54505040, 0x8001}, {0x50404000, 0x8001},
    {0x55545450, 0x8001}, {0x55545040, 0x8001}, {0x54504000, 0x8001}, {0x50400000, 0x8001}, {0x55555450, 0x8001},
    {0x55544000, 0x8001}, {0x54400000, 0x8001}, {0x55555440, 0x8001}, {0x55550000, 0x8001}, {0x55555500, 0x8001},
    {0x55000000, 0x8001}, {0x55150100, 0x8001}, {0x00004054, 0x0005}, {0x15010000, 0x0101}, {0x00405054, 0x0005},
    {0x00004050, 0x0005}, {0x15050100, 0x0101}, {0x05010000, 0x0101}, {0x40505054, 0x8001}, {0x00404050, 0x0005},
    {0x05010100, 0x0101}, {0x14141414, 0x0005}, {0x05141450, 0x0005}, {0x01155440, 0x0101}, {0x00555500, 0x0101},
    {0x15014054, 0x0005}, {0x05414150, 0x0005}, {0x44444444, 0x8001}, {0x55005500, 0x8001}, {0x11441144, 0x0041},
    {0x05055050, 0x0101}, {0x05500550, 0x0005}, {0x11114444, 0x0101}, {0x41144114, 0x8001}, {0x44111144, 0x8001},
    {0x15055054, 0x0005}, {0x01055040, 0x0101}, {0x05041050, 0x0005}, {0x05455150, 0x0005}, {0x14414114, 0x0005},
    {0x50050550, 0x8001}, {0x41411414, 0x8001}, {0x00141400, 0x0041}, {0x00041504, 0x0041}, {0x00105410, 0x0005},
    {0x10541000, 0x0041}, {0x04150400, 0x0101}, {0x50410514, 0x8001}, {0x41051450, 0x8001}, {0x05415014, 0x0005},
    {0x14054150, 0x0005}, {0x41050514, 0x8001}, {0x41505014, 0x8001}, {0x40011554, 0x8001}, {0x54150140, 0x8001},
    {0x50505500, 0x8001}, {0x00555050, 0x0005}, {0x15151010, 0x0005}, {0x54540404, 0x8001},
}};

constexpr std::array<Partition, 64> kPartitionsOfThree{{
    {0xaa685050, 0x8009}, {0x6a5a5040, 0x0109}, {0x5a5a4200, 0x8101}, {0x5450a0a8, 0x8009}, {0xa5a50000, 0x8101},
    {0xa0a05050, 0x8009}, {0x5555a0a0, 0x8009}, {0x5a5a5050, 0x8101}, {0xaa550000, 0x8101}, {0xaa555500, 0x8101},
    {0xaaaa5500, 0x8041}, {0x90909090, 0x8041}, {0x94949494, 0x8041}, {0xa4a4a4a4, 0x8021}, {0xa9a59450, 0x8009},
    {0x2a0a4250, 0x0109}, {0xa5945040, 0x8009}, {0x0a425054, 0x0109}, {0xa5a5a500, 0x8101}, {0x55a0a0a0, 0x8009},
    {0xa8a85454, 0x8009}, {0x6a6a4040, 0x0109}, {0xa4a45000, 0x8041}, {0x1a1a0500, 0x0501}, {0x0050a4a4, 0x0029},
    {0xaaa59090, 0x8101}, {0x14696914, 0x0141}, {0x69691400, 0x0441}, {0xa08585a0, 0x8101}, {0xaa821414, 0x8021},
    {0x50a4a450, 0x8401}, {0x6a5a0200, 0x8101}, {0xa9a58000, 0x8101}, {0x5090a0a8, 0x8009}, {0xa8a09050, 0x8009},
    {0x24242424, 0x0421}, {0x00aa5500, 0x0441}, {0x24924924, 0x0501}, {0x24499224, 0x0301}, {0x50a50a50, 0x8401},
    {0x500aa550, 0x8041}, {0xaaaa4444, 0x8009}, {0x66660000, 0x8101}, {0xa5a0a5a0, 0x8021}, {0x50a050a0, 0x8009},
    {0x69286928, 0x8041}, {0x44aaaa44, 0x8041}, {0x66666600, 0x8101}, {0xaa444444, 0x8009}, {0x54a854a8, 0x8009},
    {0x95809580, 0x8021}, {0x96969600, 0x8021}, {0xa85454a8, 0x8021}, {0x80959580, 0x8101}, {0xaa141414, 0x8021},
    {0x96960000, 0x8401}, {0xaaaa1414, 0x8021}, {0xa05050a0, 0x8401}, {0xa0a5a5a0, 0x8101}, {0x96000000, 0xa001},
    {0x40804080, 0x8009}, {0xa9a8a9a8, 0x9001}, {0xaaaaaa44, 0x8009}, {0x2a4a5254, 0x0109},
}};

class Bits {
public:
    explicit Bits(const char* bytes) : low_(little_endian(bytes, 8)), high_(little_endian(bytes + 8, 8)) {}

    unsigned take(unsigned count) {
        if (count == 0) {
            return 0;
        }
        const auto value = static_cast<unsigned>(low_ & ((1U << count) - 1));
        low_ = low_ >> count | high_ << (64 - count);
        high_ >>= count;
        return value;
    }

private:
    std::uint64_t low_;
    std::uint64_t high_;
};

/// Two for each subset.
using Endpoints = std::array<std::array<unsigned, 4>, 6>;

Endpoints take_endpoints(Bits& bits, const Mode& mode) {
    const std::array widths{mode.color, mode.color, mode.color, mode.alpha};
    Endpoints ends{};
    for (std::size_t channel = 0; channel < 4; ++channel) {
        for (unsigned end = 0; end < 2 * mode.subsets; ++end) {
            ends[end][channel] = bits.take(widths[channel]);
        }
    }
    const unsigned low_bits = mode.low_bit_of_endpoint + mode.low_bit_of_subset;
    unsigned low_bit = 0;
    for (unsigned end = 0; end < 2 * mode.subsets; ++end) {
        if (end % 2 == 0 || mode.low_bit_of_subset == 0) {
            low_bit = bits.take(low_bits);
        }
        for (std::size_t channel = 0; channel < 4; ++channel) {
            const unsigned width = widths[channel] + low_bits;
            const unsigned value = (ends[end][channel] << low_bits | low_bit) << (8 - width);
            ends[end][channel] = widths[channel] == 0 ? 255 : value | value >> width;
        }
    }
    return ends;
}

/// For each texel, how far it lies from the first endpoint to the second, in 64ths.
std::array<unsigned, 16> take_weights(Bits& bits, unsigned width, unsigned anchors) {
    const unsigned most = (1U << width) - 1;
    std::array<unsigned, 16> weights{};
    for (std::size_t texel = 0; texel < weights.size(); ++texel) {
        weights[texel] = (64 * bits.take(width - (anchors >> texel & 1)) + most / 2) / most;
    }
    return weights;
}

}  // namespace

Block bc7(const char* bytes) {
    Block block{};
    const auto number = static_cast<unsigned>(std::countr_zero(static_cast<std::uint8_t>(bytes[0])));
    if (number >= kModes.size()) {
        return block;
    }
    const Mode& mode = kModes[number];
    Bits bits(bytes);
    bits.take(number + 1);
    const auto& partitions = mode.subsets == 2 ? kPartitionsOfTwo : kPartitionsOfThree;
    const Partition partition = mode.subsets == 1 ? Partition{0, 1} : partitions[bits.take(mode.partition)];
    const unsigned rotation = bits.take(mode.rotation);
    const bool swaps_indices = bits.take(mode.index_selection) != 0;
    const Endpoints ends = take_endpoints(bits, mode);
    auto of_color = take_weights(bits, mode.index, partition.anchors);
    auto of_alpha = mode.second_index != 0 ? take_weights(bits, mode.second_index, partition.anchors) : of_color;
    if (swaps_indices) {
        std::swap(of_color, of_alpha);
    }
    for (std::size_t texel = 0; texel < block.size(); ++texel) {
        const std::size_t first = std::size_t{2} * (partition.subsets >> (2 * texel) & 3);
        for (std::size_t channel = 0; channel < 4; ++channel) {
            const unsigned weight = (channel < 3 ? of_color : of_alpha)[texel];
            block[texel][channel] = static_cast<std::uint8_t>(
                ((64 - weight) * ends[first][channel] + weight * ends[first + 1][channel] + 32) / 64);
        }
        if (rotation != 0) {
            std::swap(block[texel][3], block[texel][rotation - 1]);
        }
    }
    return block;
}

}  // namespace formats::blocks
