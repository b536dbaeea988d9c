#pragma once

#include <cstdint>
#include <initializer_list>

namespace decl {

/// A set of an enum's values, each of which is a bit number below 64.
template <typename Enum>
class Flags {
public:
    constexpr Flags() = default;
    constexpr Flags(std::initializer_list<Enum> flags) {
        for (const Enum flag : flags) {
            set(flag);
        }
    }

    [[nodiscard]] constexpr bool has(Enum flag) const { return (bits_ & bit(flag)) != 0; }
    [[nodiscard]] constexpr std::uint64_t bits() const { return bits_; }
    constexpr void set(Enum flag) { bits_ |= bit(flag); }
    constexpr void clear(Enum flag) { bits_ &= ~bit(flag); }

    constexpr Flags& operator|=(Flags other) {
        bits_ |= other.bits_;
        return *this;
    }
    friend constexpr Flags operator|(Flags a, Flags b) { return a |= b; }
    bool operator==(const Flags&) const = default;

private:
    static constexpr std::uint64_t bit(Enum flag) { return std::uint64_t{1} << static_cast<unsigned>(flag); }

    std::uint64_t bits_ = 0;
};

}  // namespace decl
