#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "decl/flags.hpp"

namespace decl {

enum class SoundFlag : std::uint8_t {
    looping,
    play_once,
    global,
    omnidirectional,
    unclamped,
    private_sound,
    anti_private,
    no_occlusion,
    no_dups,
    no_flicker,
    no_efx,
    mask_center,
    mask_left,
    mask_right,
    mask_back_left,
    mask_back_right,
    mask_lfe,
};

struct SoundShader {
    std::string name;        ///< Canonical.
    float min_distance = 1;  ///< Metres.
    float max_distance = 10;
    float volume = 1;  ///< Decibels.
    float leadin_volume = 0;
    float shakes = 0;
    int min_samples = 0;
    int sound_class = 0;
    Flags<SoundFlag> flags;
    std::string description;
    std::string alt_sound;
    std::string video_material;
    std::vector<std::string> samples;
    std::vector<std::string> leadins;
};

/// The keywords that set these flags.
std::vector<std::string_view> keywords_of(Flags<SoundFlag> flags);

}  // namespace decl
