#include <fmt/core.h>

#include "decl/spelling.hpp"
#include "kinds/kinds.hpp"
#include "kinds/signatures.hpp"
#include "kinds/statements.hpp"
#include "library/references.hpp"

namespace decl {
namespace {

bool is_numeric(std::string_view text) {
    return text.find_first_not_of("0123456789.", text.starts_with('-') ? 1 : 0) == std::string_view::npos;
}

/// The engines take one token for such a number, so a negative one needs quotes.
void loose_number(Parser& parser, bool is_fatal) {
    Lexer ahead = parser.lexer();
    const Token number = ahead.next_number();
    if (!parser.failed() && number.kind == TokenKind::string) {
        parser.take();
        return;
    }
    parser.number();
    if (parser.failed() || !number.text.starts_with('-') || !parser.reads_like(Syntax::id_tech4)) {
        return;
    }
    const std::string does = fmt::format("reads {} as two values here", describe(number));
    if (is_fatal) {
        parser.engine_rejects(number.span, does, "put it in quotes");
    } else {
        parser.engine_misreads(number.span, does, "put it in quotes");
    }
    if (number.kind == TokenKind::number) {
        parser.offer_quotes(number, Parser::Mend::certain);
    }
}

/// A number, a range `A to B`, or a table.
void curve(Parser& parser) {
    const Token first = parser.lexer().peek();
    if (first.kind == TokenKind::name || (first.kind == TokenKind::string && !is_numeric(first.text))) {
        const Token name = parser.word("a table");
        parser.note_name(name, DeclType::table);
        if (parser.catalog().find(DeclType::table, name.text) == nullptr) {
            constexpr Rule kTableLeftOut{rules::kUnknownTable.name, Severity::warning, rules::kUnknownTable.summary};
            const auto meant = parser.catalog().nearest(DeclType::table, name.text);
            parser.report(kTableLeftOut, name.span,
                          fmt::format("unknown table {}, so this value is 0{}", describe(name), did_you_mean(meant)));
            parser.suggest(name.span, meant);
        }
        return;
    }
    loose_number(parser, true);
    if (accept_word(parser, "to")) {
        loose_number(parser, true);
    }
}

/// One of some shapes, and then its numbers, which run to the end of the line.
void shape(Parser& parser, const KeywordTable<bool>& shapes, std::string_view what, int most_numbers) {
    parser.choice(shapes, what);
    for (int count = 0; parser.line_continues(); ++count) {
        if (count == most_numbers) {
            parser.fail(rules::kSyntax, parser.lexer().peek().span,
                        fmt::format("a {} takes the rest of its line, and at most {} numbers", what, most_numbers));
        } else if (parser.lexer().peek().kind == TokenKind::name && parser.reads_like(Syntax::id_tech4)) {
            parser.drop_one_on_line();
        } else if (parser.lexer().peek().kind == TokenKind::name) {
            return;
        } else {
            loose_number(parser, false);
        }
    }
    parser.drop_one_on_line();
}

void distribution(Parser& parser) {
    static const KeywordTable<bool> shapes{
        {"rect", kEvery, true}, {"cylinder", kEvery, true}, {"sphere", kEvery, true}};
    shape(parser, shapes, "distribution", 4);
}

void direction(Parser& parser) {
    static const KeywordTable<bool> shapes{{"cone", kEvery, true}, {"outward", kEvery, true}};
    shape(parser, shapes, "direction", 4);
}

void orientation(Parser& parser) {
    static const KeywordTable<bool> shapes{
        {"view", kEvery, true}, {"aimed", kEvery, true}, {"x", kEvery, true}, {"y", kEvery, true}, {"z", kEvery, true}};
    shape(parser, shapes, "orientation", 4);
}

void custom_path(Parser& parser) {
    static const KeywordTable<bool> shapes{
        {"standard", kEvery, true}, {"helix", kEvery, true}, {"flies", kEvery, true}, {"spherical", kEvery, true}};
    shape(parser, shapes, "path", 8);
}

void gravity(Parser& parser) {
    accept_word(parser, "world");
    parser.number();
}

void map_layout(Parser& parser) {
    static const KeywordTable<Arguments> layouts{{"linear", kEvery, ""}, {"texture", kEvery, "nn"}};
    if (const auto* layout = parser.choice(layouts, "map layout")) {
        read_arguments(parser, layout->value);
    }
}

void cutoff_map(Parser& parser) {
    const Token path = parser.word("an image");
    parser.note_name(path, Role::image);
    if (References* references = parser.references(); references != nullptr && !parser.failed()) {
        references->image(parser, {.function = ImageFunction::file, .path = std::string(path.text), .span = path.span},
                          ImageLayout::flat);
    }
}

}  // namespace

void parse_particle(Parser& parser) {
    static const KeywordTable<Arguments> keywords{{"depthHack", kEvery, "n"}};
    static const KeywordTable<Arguments> stage_keywords{
        {"material", kEvery, "M"},
        {"count", kEvery, "n"},
        {"time", kEvery, "n"},
        {"cycles", kEvery, "n"},
        {"timeOffset", kEvery, "n"},
        {"deadTime", kEvery, "n"},
        {"randomDistribution", kEvery, "n"},
        {"bunching", kEvery, "n"},
        {"distribution", kEvery, &distribution},
        {"direction", kEvery, &direction},
        {"orientation", kEvery, &orientation},
        {"customPath", kEvery, &custom_path},
        {"speed", kEvery, &curve},
        {"rotation", kEvery, &curve},
        {"size", kEvery, &curve},
        {"aspect", kEvery, &curve},
        {"angle", kEvery, "n"},
        {"entityColor", kEvery, "n"},
        {"fadeIn", kEvery, "n"},
        {"fadeOut", kEvery, "n"},
        {"fadeIndex", kEvery, "n"},
        {"color", kEvery, "nnnn"},
        {"fadeColor", kEvery, "nnnn"},
        {"offset", kEvery, "nnn"},
        {"animationFrames", kEvery, "n"},
        {"animationRate", kEvery, "n"},
        {"boundsExpansion", kEvery, "n"},
        {"gravity", kEvery, &gravity},
        {"diversityPeriod", kDarkMod, "n"},
        {"worldAxis", kDarkMod, ""},
        {"softeningRadius", kDarkMod, "n"},
        {"cutoffTimeMap", kDarkMod, &cutoff_map},
        {"mapLayout", kDarkMod, &map_layout},
        {"collisionStatic", kDarkMod, ""},
        {"collisionStaticWorldOnly", kDarkMod, ""},
        {"collisionStaticTimeSteps", kDarkMod, "n"},
    };
    read_body(parser, keywords, "particle keyword", stage_keywords, "particle stage keyword");
}

}  // namespace decl
