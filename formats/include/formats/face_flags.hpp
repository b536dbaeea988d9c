#pragma once

// The contents and surface flags of a face, with the bits that Quake 2 gives them. Heretic II, Kingpin, Daikatana and
// SiN keep those bits, and Quake 3 keeps the one for detail.

#include <cstdint>
#include <optional>
#include <string_view>

namespace formats {

struct FaceFlags {
    // Contents
    static constexpr std::uint32_t kSolid = 1U << 0;
    static constexpr std::uint32_t kWindow = 1U << 1;
    static constexpr std::uint32_t kAux = 1U << 2;
    static constexpr std::uint32_t kLava = 1U << 3;
    static constexpr std::uint32_t kSlime = 1U << 4;
    static constexpr std::uint32_t kWater = 1U << 5;
    static constexpr std::uint32_t kMist = 1U << 6;
    static constexpr std::uint32_t kProjectileClip = 1U << 14;
    static constexpr std::uint32_t kAreaportal = 1U << 15;
    static constexpr std::uint32_t kPlayerClip = 1U << 16;
    static constexpr std::uint32_t kMonsterClip = 1U << 17;
    static constexpr std::uint32_t kOrigin = 1U << 24;
    static constexpr std::uint32_t kDetail = 1U << 27;
    static constexpr std::uint32_t kTranslucent = 1U << 28;
    static constexpr std::uint32_t kLadder = 1U << 29;

    // Surface
    static constexpr std::uint32_t kLight = 1U << 0;
    static constexpr std::uint32_t kSky = 1U << 2;
    static constexpr std::uint32_t kTrans33 = 1U << 4;
    static constexpr std::uint32_t kTrans66 = 1U << 5;
    static constexpr std::uint32_t kNoDraw = 1U << 7;
    static constexpr std::uint32_t kHint = 1U << 8;
    static constexpr std::uint32_t kSkip = 1U << 9;
    static constexpr std::uint32_t kAlphaTest = 1U << 25;

    std::uint32_t contents = 0;
    std::uint32_t surface = 0;
    /// The face gives its flags as numbers. Otherwise these add to the flags that its texture has.
    bool replaces_defaults = false;
    /// How brightly a face with kLight glows.
    std::uint32_t value = 0;

    bool operator==(const FaceFlags&) const = default;
};

/// What a Quake 2 texture says of the faces that use it.
struct WalHeader {
    /// In texels, from 1 to 65,536.
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    FaceFlags flags;
};

/// Reads the first 100 bytes of a .wal file. Returns nothing if they are missing, or give a size out of range.
std::optional<WalHeader> read_wal_header(std::string_view bytes);

}  // namespace formats
