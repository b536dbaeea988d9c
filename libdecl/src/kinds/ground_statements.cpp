#include "kinds/ground_statements.hpp"

#include <fmt/core.h>

namespace decl {

bool introduces_number(Parser& parser, std::string_view word) {
    if (!parser.failed() && parser.line_continues() && parser.lexer().peek().kind == TokenKind::number) {
        parser.fail_expected(fmt::format("'{}'", word), parser.lexer().next());
    }
    return accept_word(parser, word);
}

Interval interval_within(Parser& parser, float lowest, float highest) {
    const float from = number_within(parser, lowest, highest);
    const float to = introduces_number(parser, "to") ? number_within(parser, lowest, highest) : from;
    if (to < from) {
        parser.fail(rules::kOutOfRange, parser.keyword().span,
                    fmt::format("{} runs backwards; write '{} to {}'", describe(parser.keyword()), to, from));
    }
    return {from, to};
}

Interval limits_within(Parser& parser, float lowest, float highest) {
    const Interval limits = interval_within(parser, lowest, highest);
    if (!parser.failed() && limits.from == limits.to) {
        parser.report(rules::kSuspiciousValue, parser.keyword().span,
                      fmt::format("{} allows only ground that is at exactly {}; give a range, such as '0 to 30'",
                                  describe(parser.keyword()), limits.from));
    }
    return limits;
}

void settle_noise(Parser& parser, const Setters& setters, const Noise& noise, Pattern& pattern) {
    if (noise.wavelength > 0) {
        pattern.noise = noise;
        return;
    }
    for (const std::string_view setting : {"octaves", "gain", "lacunarity"}) {
        if (const auto setter = setters.find(setting); setter != setters.end() && parser.accepted()) {
            parser.report(rules::kSuspiciousValue, setter->second.span,
                          fmt::format("'{}' does nothing without a line such as 'noise plain 4096'", setting));
        }
    }
}

}  // namespace decl
