#include "deforms.hpp"

#include "properties.hpp"
#include "texture_motion.hpp"

namespace renderer {
namespace {

constexpr std::array<std::pair<std::string_view, Deform::Kind>, 4> kFacingDeforms{{
    {"sprite", Deform::Kind::sprite},
    {"autoSprite", Deform::Kind::quake_sprite},
    {"tube", Deform::Kind::tube},
    {"autoSprite2", Deform::Kind::tube},
}};

/// In the order of decl::Waveform.
constexpr std::array<std::string_view, 6> kWaveforms{"sin",      "square",          "triangle",
                                                     "sawtooth", "inverseSawtooth", "noise"};

/// From the arguments `form base amplitude phase frequency`, which start at `first`.
Deform with_wave(Deform deform, const bmap::Map& map, const bmap::Property& property, std::size_t first, double time) {
    const auto number = [&](std::size_t index) { return number_of(map, property, first + index); };
    deform.form =
        static_cast<std::int32_t>(std::ranges::find(kWaveforms, word_of(map, &property, first)) - kWaveforms.begin());
    deform.wave = {number(1), number(2), phase_of(number(3) + time * number(4))};
    // A wave that stands still is the same everywhere.
    deform.spread = number(4) != 0 ? deform.spread : 0;
    return deform;
}

Deform deform_of(const bmap::Map& map, const bmap::Property& property, double time,
                 const std::function<float(bmap::Program)>& evaluate) {
    using enum Deform::Kind;
    const std::string_view keyword = map.text(property.keyword);
    const auto is = [&](std::string_view name, std::size_t count) {
        return keyword == name && property.arguments.count == count;
    };
    const auto number = [&](std::size_t index) { return number_of(map, property, index); };
    if (is("wave", 6)) {
        return with_wave({.kind = wave, .spread = number(0) != 0 ? 1 / number(0) : 100}, map, property, 1, time);
    }
    if (is("move", 8)) {
        return with_wave({.kind = move, .direction = {number(0), number(1), number(2)}}, map, property, 3, time);
    }
    if (is("bulge", 3)) {
        return {.kind = bulge, .spread = number(0) / kTurn, .wave = {0, number(1), phase_of(time * number(2) / kTurn)}};
    }
    if (is("normal", 2)) {
        return {.kind = normal, .wave = {0, number(0), phase_of(time * number(1) / 4)}};
    }
    if (is("expand", 1) || is("move", 1)) {
        constexpr float kFurthest = bmap::Material::kFurthestSlide;
        const float distance = evaluate(map.arguments[property.arguments.first].expression);
        return {.kind = keyword == "move" ? slide : wave, .wave = {std::clamp(distance, -kFurthest, kFurthest)}};
    }
    return {};
}

}  // namespace

Deform::Kind facing_deform_of(const bmap::Map& map, const bmap::Material& material) {
    const auto* row = std::ranges::find_if(
        kFacingDeforms, [&](const auto& each) { return has_property(map, material.deforms, each.first); });
    return row != kFacingDeforms.end() ? row->second : Deform::Kind::none;
}

Deforms deforms_of(const bmap::Map& map, const bmap::Material& material, double time,
                   const std::function<float(bmap::Program)>& evaluate) {
    // A quad is turned first, and then moves as a whole.
    Deforms deforms{Deform{.kind = facing_deform_of(map, material)}};
    for (const bmap::Property& property : material.deforms.of(map.properties)) {
        if (auto* free = std::ranges::find(deforms, Deform::Kind::none, &Deform::kind); free != deforms.end()) {
            *free = deform_of(map, property, time, evaluate);
        }
    }
    return deforms;
}

}  // namespace renderer
