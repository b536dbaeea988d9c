#include <fmt/core.h>

#include <algorithm>
#include <variant>

#include "kinds/kinds.hpp"
#include "library/references.hpp"

namespace decl {
namespace {

constexpr std::size_t kEngineSampleLimit = 32;
constexpr int kLastSoundClass = 3;

using Reader = void (*)(Parser&, SoundShader&);
using SoundAction = std::variant<SoundFlag, Reader>;

template <float SoundShader::* Field>
void read_number(Parser& parser, SoundShader& sound) {
    sound.*Field = parser.takes_words_for_numbers(1) ? 0 : parser.number();
}

template <float SoundShader::* Field>
void distance(Parser& parser, SoundShader& sound) {
    read_number<Field>(parser, sound);
    if (sound.*Field < 0) {
        parser.report(rules::kSuspiciousValue, parser.keyword().span,
                      fmt::format("a distance of {} is negative", sound.*Field));
    }
}

void capped_volume(Parser& parser, SoundShader& sound) {
    constexpr float kLoudest = 1.5F;  // In decibels.
    read_number<&SoundShader::volume>(parser, sound);
    sound.volume = std::min(sound.volume, kLoudest);
}

void shakes(Parser& parser, SoundShader& sound) {
    const bool has_number = Lexer(parser.lexer()).next_number().kind == TokenKind::number;
    sound.shakes = has_number ? parser.one_token_number() : 1;
}

void min_samples(Parser& parser, SoundShader& sound) {
    sound.min_samples = static_cast<int>(std::clamp(parser.number(), 0.0F, static_cast<float>(kEngineSampleLimit)));
}

void sound_class(Parser& parser, SoundShader& sound) {
    sound.sound_class = parser.integer(0, kLastSoundClass, "soundClass");
}

void description(Parser& parser, SoundShader& sound) {
    sound.description = parser.word_on_line("a text").value_or(Token{}).text;
}

template <std::string SoundShader::* Field, DeclType Type>
void reference(Parser& parser, SoundShader& sound) {
    const Token name = parser.word(fmt::format("a {}", to_string(Type)));
    sound.*Field = canonical_name(name.text);
    if (References* references = parser.references()) {
        references->declaration(parser, Type, name);
    }
}

void add_sample(Parser& parser, const Token& path, std::vector<std::string>& samples) {
    if (samples.size() == kEngineSampleLimit && !parser.reads_like(Syntax::native) &&
        parser.dialect().id != DialectId::bfg) {
        parser.engine_misreads(path.span, fmt::format("plays only the first {} samples", kEngineSampleLimit),
                               "remove the rest");
    }
    samples.emplace_back(path.text);
    if (References* references = parser.references()) {
        references->sample(parser, path);
    }
}

void leadin(Parser& parser, SoundShader& sound) {
    const Token path = parser.word("a sample");
    if (!parser.failed()) {
        add_sample(parser, path, sound.leadins);
    }
}

void reverb(Parser& parser, SoundShader& /*sound*/) {
    parser.number();
    parser.expect(',');
    parser.number();
}

void skip_line(Parser& parser, SoundShader& /*sound*/) {
    parser.rest_of_line();
}

void ignore(Parser& /*parser*/, SoundShader& /*sound*/) {}

const KeywordTable<SoundAction>& sound_keywords() {
    using enum SoundFlag;
    static const KeywordTable<SoundAction> table{
        {"minDistance", kEvery, &distance<&SoundShader::min_distance>},
        {"maxDistance", kEvery, &distance<&SoundShader::max_distance>},
        {"volume", kDoom3 | kBfg | kTech3, &read_number<&SoundShader::volume>},
        {"volume", kDarkMod, &capped_volume},
        {"leadinVolume", kEvery, &read_number<&SoundShader::leadin_volume>},
        {"shakes", kEvery, &shakes},
        {"minSamples", kEvery, &min_samples},
        {"soundClass", kEvery, &sound_class},
        {"description", kEvery, &description},
        {"altSound", kEvery, &reference<&SoundShader::alt_sound, DeclType::sound>},
        {"fromVideo", kDarkMod, &reference<&SoundShader::video_material, DeclType::material>},
        {"leadin", kDoom3 | kDarkMod | kTech3, &leadin},
        {"leadin", kBfg, &ignore},
        {"reverb", kEvery, &reverb},
        {"editor_displayFolder", kDarkMod, &skip_line},
        {"ordered", kEvery, &ignore},
        {"plain", kEvery, &ignore},
        {"onDemand", kDoom3 | kBfg | kTech3, &ignore},
        {"looping", kEvery, looping},
        {"playOnce", kEvery, play_once},
        {"global", kEvery, global},
        {"omnidirectional", kEvery, omnidirectional},
        {"unclamped", kEvery, unclamped},
        {"private", kEvery, private_sound},
        {"antiPrivate", kEvery, anti_private},
        {"no_occlusion", kEvery, no_occlusion},
        {"no_dups", kEvery, no_dups},
        {"no_flicker", kEvery, no_flicker},
        {"no_efx", kDarkMod, no_efx},
        {"mask_center", kEvery, mask_center},
        {"mask_left", kEvery, mask_left},
        {"mask_right", kEvery, mask_right},
        {"mask_backLeft", kEvery, mask_back_left},
        {"mask_backRight", kEvery, mask_back_right},
        {"mask_lfe", kEvery, mask_lfe},
    };
    return table;
}

void run(const SoundAction& action, Parser& parser, SoundShader& sound) {
    if (const auto* flag = std::get_if<SoundFlag>(&action)) {
        sound.flags.set(*flag);
    } else {
        std::get<Reader>(action)(parser, sound);
    }
}

bool is_sample(std::string_view word) {
    const std::string lower = to_lower(word);
    return lower.find(".wav") != std::string::npos || lower.find(".ogg") != std::string::npos;
}

void read_statement(Parser& parser, const Token& word, SoundShader& sound) {
    parser.note_name(word, Role::sample);
    const std::string_view keyword = word.text.substr(0, word.text.find('-'));
    if (const auto* row = sound_keywords().find(keyword, parser.dialect()); row != nullptr && !is_sample(word.text)) {
        // `volume-3` is a keyword and a number.
        parser.require_dialect(keyword.size() < word.text.size() ? parser.lexer().split(word, keyword.size()) : word,
                               row->dialects);
        run(row->value, parser, sound);
    } else if (is_sample(word.text) && (word.kind == TokenKind::name || word.kind == TokenKind::string)) {
        parser.check_word(word);
        add_sample(parser, word, sound.samples);
    } else if (word.text.find_first_of("/\\") != std::string_view::npos) {
        parser.reject(rules::kUnknownKeyword, word.span,
                      fmt::format("{} is no keyword, and a sample must end in .wav or .ogg", describe(word)));
    } else if (const auto meant = parser.reject_unknown(word, "sound keyword", sound_keywords().index())) {
        parser.step_over([&] { run(sound_keywords().find(*meant, parser.dialect())->value, parser, sound); });
    }
}

}  // namespace

SoundShader parse_sound(Parser& parser) {
    SoundShader sound{.name = parser.entry().name};
    parser.lexer().next();
    const KeywordIndex& index = sound_keywords().index();
    for (Token word = parser.next_statement(index, true); !word.at_end(); word = parser.next_statement(index, true)) {
        if (!word.is('}')) {
            read_statement(parser, word, sound);
        }
    }
    if (parser.accepted() && sound.min_distance > sound.max_distance && !sound.flags.has(SoundFlag::global)) {
        parser.report(
            rules::kSuspiciousValue, parser.entry().name_span,
            fmt::format("minDistance is {}, which is beyond maxDistance, {}", sound.min_distance, sound.max_distance));
    }
    return sound;
}

std::vector<std::string_view> keywords_of(Flags<SoundFlag> flags) {
    std::vector<std::string_view> names;
    for (const auto& row : sound_keywords().rows()) {
        if (const auto* flag = std::get_if<SoundFlag>(&row.value); flag != nullptr && flags.has(*flag)) {
            names.push_back(row.name);
        }
    }
    return names;
}

}  // namespace decl
