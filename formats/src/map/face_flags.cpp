#include "face_flags.hpp"

#include <algorithm>
#include <array>

namespace formats {
namespace {

using decl::Token;
using decl::TokenKind;

struct FlagWord {
    std::string_view word;
    FaceFlags flags;
};

constexpr std::array kFlagWords{
    FlagWord{"solid", {.contents = FaceFlags::kSolid}},
    FlagWord{"window", {.contents = FaceFlags::kWindow}},
    FlagWord{"fence", {.contents = FaceFlags::kAux}},
    FlagWord{"lava", {.contents = FaceFlags::kLava}},
    FlagWord{"slime", {.contents = FaceFlags::kSlime}},
    FlagWord{"water", {.contents = FaceFlags::kWater}},
    FlagWord{"mist", {.contents = FaceFlags::kMist}},
    FlagWord{"playerclip", {.contents = FaceFlags::kPlayerClip}},
    FlagWord{"monsterclip", {.contents = FaceFlags::kMonsterClip}},
    FlagWord{"origin", {.contents = FaceFlags::kOrigin}},
    FlagWord{"detail", {.contents = FaceFlags::kDetail}},
    FlagWord{"translucent", {.contents = FaceFlags::kTranslucent}},
    FlagWord{"sky", {.surface = FaceFlags::kSky}},
    FlagWord{"nodraw", {.surface = FaceFlags::kNoDraw}},
    FlagWord{"hint", {.surface = FaceFlags::kHint}},
    FlagWord{"skip", {.surface = FaceFlags::kSkip}},
    FlagWord{"masked", {.surface = FaceFlags::kAlphaTest}},
};

/// Editors write the top bit either as a large number or as a negative one.
std::uint32_t to_bits(double number) {
    constexpr double kLimit = 0x1p32;
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(std::clamp(number, -kLimit, kLimit)));
}

bool is_on_the_face(const Token& token) {
    const bool is_word_or_number =
        token.kind == TokenKind::name || token.kind == TokenKind::number || token.kind == TokenKind::string;
    return !token.starts_line && (is_word_or_number || token.is('+') || token.is('-'));
}

/// A word follows a sign or a key, or is a key with a value after it. Any other is damage, for the parser to report.
bool is_expected(const Token& before, const Token& token, decl::Lexer& lexer) {
    return token.kind != TokenKind::name || before.is('+') || before.is('-') || before.kind == TokenKind::name ||
           is_on_the_face(lexer.peek());
}

void add_word(const Token& word, FaceFlags& flags) {
    const auto* row = std::ranges::find_if(kFlagWords, [&](const FlagWord& each) { return word.is(each.word); });
    if (row != kFlagWords.end()) {
        flags.contents |= row->flags.contents;
        flags.surface |= row->flags.surface;
    }
}

}  // namespace

FaceFlags parse_face_flags(decl::Lexer& lexer) {
    std::array<double, 3> numbers{};
    std::size_t count = 0;
    Token token = lexer.next_number();
    for (; is_on_the_face(token) && token.kind == TokenKind::number && count < numbers.size();
         token = lexer.next_number()) {
        numbers[count++] = token.number;
    }
    FaceFlags flags;
    if (count == numbers.size()) {
        flags = {to_bits(numbers[0]), to_bits(numbers[1]), true, to_bits(std::max(numbers[2], 0.0))};
    }
    for (Token before; is_on_the_face(token); token = lexer.next_number()) {
        if (before.is('+') && token.is("surfaceparm")) {
            continue;
        }
        if (!is_expected(before, token, lexer)) {
            break;
        }
        if (before.is('+')) {
            add_word(token, flags);
        } else if (before.is("translucence") && token.number > 0) {
            flags.surface |= token.number > 0.5 ? FaceFlags::kTrans33 : FaceFlags::kTrans66;
        }
        before = token;
    }
    lexer.put_back(token);
    return flags;
}

std::optional<WalHeader> read_wal_header(std::string_view bytes) {
    constexpr std::size_t kHeaderBytes = 100;
    constexpr std::uint32_t kMostTexels = 65536;
    if (bytes.size() < kHeaderBytes) {
        return std::nullopt;
    }
    const auto number_at = [&](std::size_t offset) {
        std::uint32_t number = 0;
        for (std::size_t i = 0; i < 4; ++i) {
            number |= std::uint32_t{static_cast<unsigned char>(bytes[offset + i])} << (8 * i);
        }
        return number;
    };
    const WalHeader header{
        number_at(32), number_at(36), {.contents = number_at(92), .surface = number_at(88), .value = number_at(96)}};
    const auto [least, most] = std::minmax(header.width, header.height);
    return least >= 1 && most <= kMostTexels ? std::optional(header) : std::nullopt;
}

}  // namespace formats
