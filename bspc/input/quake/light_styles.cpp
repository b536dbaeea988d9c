#include "input/quake/light_styles.hpp"

#include <algorithm>
#include <array>

namespace bspc {
namespace {

/// What the numbers in `style` stand for in Quake, Quake 2 and Half-Life. The last is Half-Life's alone.
constexpr std::array<std::string_view, 13> kStylePatterns{
    "",
    "mmnmmommommnonmmonqnmmo",
    "abcdefghijklmnopqrstuvwxyzyxwvutsrqponmlkjihgfedcba",
    "mmmmmaaaaammmmmaaaaaabcdefgabcdefg",
    "mamamamamama",
    "jklmnopqrstuvwxyzyxwvutsrqponmlkj",
    "nmonqnmomnmomomno",
    "mmmaaaabcdefgmmmmaaaammmaamm",
    "mmmaaammmaaammmabcdefaaaammmmabcdefmmmaaaa",
    "aaaaaaaazzzzzzzz",
    "mmamammmmammamamaaamammma",
    "abcdefghijklmnopqrrqponmlkjihgfedcba",
    "mmnnmmnnnmmnn",
};

/// Quake 3 cannot switch a light.
std::string_view switch_name(const LightKeys& keys, LightsOf lights) {
    return lights != LightsOf::quake3 ? keys.text({"targetname"}) : "";
}

}  // namespace

bool starts_off(const LightKeys& keys, LightsOf lights) {
    return !switch_name(keys, lights).empty() && static_cast<int>(keys.number({"spawnflags"}, 0)) % 2 != 0;
}

StyleId find_style(const LightKeys& keys, LightsOf lights, std::vector<LightStyle>& styles) {
    LightStyle style{.name = std::string(switch_name(keys, lights)), .starts_off = starts_off(keys, lights)};
    if (style.name.empty()) {
        style.number = static_cast<std::uint32_t>(std::max(keys.number({"style"}, 0), 0.0F));
        if (style.number == 0) {
            return kSteady;
        }
        const bool has_pattern = lights != LightsOf::quake3 && style.number < kStylePatterns.size();
        style.pattern = has_pattern ? kStylePatterns[style.number] : "";
    } else {
        // The compilers give such a light a style of its own, in place of the one that it names.
        style.pattern = keys.text({"pattern"});
    }
    const auto same = std::ranges::find_if(
        styles, [&](const LightStyle& other) { return other.name == style.name && other.number == style.number; });
    const auto id = static_cast<StyleId>(same - styles.begin());
    // Each light sets its style as the game spawns it, so the last one decides.
    (same != styles.end() ? *same : styles.emplace_back()) = std::move(style);
    return id;
}

}  // namespace bspc
