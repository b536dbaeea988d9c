#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "lwo2/object.hpp"

namespace lwo2 {

/// Reads the big-endian values of one IFF chunk, and throws Error rather than pass its end.
class Cursor {
public:
    explicit Cursor(std::string_view file) : rest_(file) {}

    [[nodiscard]] std::string_view id() const { return id_; }
    [[nodiscard]] bool at_end() const { return rest_.empty(); }
    [[nodiscard]] std::size_t left() const { return rest_.size(); }
    [[nodiscard]] std::size_t offset() const { return offset_; }

    std::string_view bytes(std::size_t count) {
        if (count > rest_.size()) {
            throw Error(offset_, name() + " ends in the middle of a value");
        }
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(count);
        offset_ += count;
        return taken;
    }

    std::uint8_t u1() { return static_cast<std::uint8_t>(whole(1)); }
    std::uint16_t u2() { return static_cast<std::uint16_t>(whole(2)); }

    /// LWO2's index: two bytes, or 0xFF and three more.
    std::uint32_t vx() { return rest_.starts_with('\xff') ? whole(4) & 0xff'ffffU : whole(2); }

    /// Exporters write NaN for a value that they could not work out, such as a texture coordinate. It counts as 0.
    float f4() {
        const auto value = std::bit_cast<float>(whole(4));
        return std::isfinite(value) ? value : 0;
    }

    float finite_f4() {
        const auto value = std::bit_cast<float>(whole(4));
        if (!std::isfinite(value)) {
            throw Error(offset_ - 4, name() + " holds a number that is not finite");
        }
        return value;
    }

    Point point() { return {f4(), f4(), f4()}; }

    std::string text() {
        const std::size_t length = rest_.find('\0');
        if (length == std::string_view::npos) {
            if (rest_.size() % 2 == 0) {
                throw Error(offset_, name() + " ends in the middle of a name");
            }
            // The chunk's pad byte ends the name.
            return std::string(bytes(rest_.size()));
        }
        std::string result(bytes(length + 1).substr(0, length));
        skip_padding(length + 1);
        return result;
    }

    /// Enters the FORM chunk, and returns the offset at which it says that it ends. As in LightWave's own loader, a
    /// chunk that starts before that offset may run past it, and the last pad byte may be absent.
    std::size_t enter_form() {
        id_ = bytes(4);
        const std::uint32_t length = whole(4);
        if (length > rest_.size() + rest_.size() % 2) {
            throw Error(0, name() + " is " + std::to_string(length) + " bytes long, but the file ends after " +
                               std::to_string(rest_.size()));
        }
        return offset_ + std::min<std::size_t>(length, rest_.size());
    }

    /// Steps over a chunk, whose length takes this many bytes, and returns a cursor on its contents.
    Cursor chunk(std::size_t length_size) {
        const std::size_t start = offset_;
        Cursor inner({});
        inner.id_ = bytes(4);
        const std::uint32_t length = whole(length_size);
        if (length > rest_.size()) {
            throw Error(start, inner.name() + " is " + std::to_string(length) + " bytes long, but " + name() +
                                   " ends after " + std::to_string(rest_.size()));
        }
        inner.offset_ = offset_;
        inner.rest_ = bytes(length);
        skip_padding(length);
        return inner;
    }

private:
    std::uint32_t whole(std::size_t size) {
        std::uint32_t value = 0;
        for (const char byte : bytes(size)) {
            value = value << 8U | static_cast<unsigned char>(byte);
        }
        return value;
    }

    /// Some exporters leave out the last pad byte.
    void skip_padding(std::size_t length) { bytes(std::min(length % 2, rest_.size())); }

    [[nodiscard]] std::string name() const {
        std::string printable(id_);
        std::ranges::replace_if(printable, [](char c) { return c < ' ' || c > '~'; }, '?');
        return id_.empty() ? "the file" : "the " + printable + " chunk";
    }

    std::string_view id_;
    std::string_view rest_;
    std::size_t offset_ = 0;
};

}  // namespace lwo2
