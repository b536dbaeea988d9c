#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace support {

struct DdsFile {
    std::uint32_t width = 4;
    std::uint32_t height = 4;
    std::string code;  ///< Four characters, or none for the masks.
    std::uint32_t bits = 32;
    std::array<std::uint32_t, 4> masks{0xff, 0xff00, 0xff0000, 0xff000000};
    std::uint32_t levels = 1;
    bool is_cube = false;

    [[nodiscard]] std::string with(const std::string& data) const {
        std::string bytes = "DDS " + std::string(124, '\0');
        const auto set = [&](std::size_t offset, std::uint32_t value) {
            for (std::size_t i = 0; i < 4; ++i) {
                bytes[offset + i] = static_cast<char>(value >> (8 * i));
            }
        };
        set(4, 124);
        set(12, height);
        set(16, width);
        set(28, levels);
        set(76, 32);
        set(80, code.empty() ? 0x41 : 0x4);
        bytes.replace(84, code.size(), code);
        set(88, bits);
        for (std::size_t channel = 0; channel < 4; ++channel) {
            set(92 + 4 * channel, masks[channel]);
        }
        set(112, is_cube ? 0xfe00 : 0);
        return bytes + data;
    }
};

}  // namespace support
