#include "material/guides.hpp"

#include <fmt/core.h>

#include <vector>

#include "decl/spelling.hpp"
#include "library/limits.hpp"

namespace decl {
namespace {

/// Reads `( word, word )`, in which the commas are optional. Returns nothing if it is not closed.
std::optional<std::vector<std::string_view>> read_list(Lexer& lexer) {
    std::vector<std::string_view> words;
    lexer.next();
    for (Token token = lexer.next_word(); !token.is(')'); token = lexer.next_word()) {
        if (token.kind == TokenKind::name || token.kind == TokenKind::string) {
            words.push_back(token.text);
        } else if (!token.is(',')) {
            return std::nullopt;
        }
    }
    return words;
}

/// Stops once the text is beyond the limit.
std::string substitute(std::string_view body, std::span<const std::string_view> parameters,
                       std::span<const std::string_view> arguments) {
    std::string text;
    while (!body.empty() && text.size() <= limits::kLongestGuide) {
        // The longest, so that `Tex` does not take the start of `TexBump`.
        std::size_t longest = 0;
        std::string_view replacement = body.substr(0, 1);
        for (std::size_t i = 0; i < parameters.size(); ++i) {
            if (parameters[i].size() > longest && body.starts_with(parameters[i])) {
                longest = parameters[i].size();
                replacement = arguments[i];
            }
        }
        text += replacement;
        body.remove_prefix(std::max<std::size_t>(longest, 1));
    }
    return text;
}

}  // namespace

std::optional<Expansion> expand_guide(Parser& parser) {
    const Token name = parser.lexer().next_word();
    parser.note_name(name, DeclType::guide);
    const auto arguments = read_list(parser.lexer());
    if (!arguments) {
        parser.reject(rules::kSyntax, name.span,
                      fmt::format("the arguments of {} have no closing ')'", describe(name)));
        return std::nullopt;
    }
    const Entry* guide = parser.catalog().find(DeclType::guide, name.text);
    if (guide == nullptr) {
        const auto meant = parser.catalog().nearest(DeclType::guide, name.text);
        parser.reject(rules::kUnknownGuide, name.span,
                      fmt::format("unknown guide {}{}", describe(name), did_you_mean(meant)));
        parser.suggest(name.span, meant);
        return std::nullopt;
    }
    const Source& source = guide->file->source;
    std::string note = fmt::format(" (in the guide at {}:{})", source.name(), guide->name_line);
    Lexer lexer(source, guide->body, guide->body_line);
    const auto parameters = lexer.peek().is('(') ? read_list(lexer) : std::vector<std::string_view>{};
    if (!parameters || guide->fault) {
        parser.reject(rules::kSyntax, name.span, "this guide is malformed" + note);
        return std::nullopt;
    }
    if (parameters->size() != arguments->size()) {
        parser.reject(rules::kSyntax, name.span,
                      fmt::format("{} takes {} arguments, not {}{}", describe(name), parameters->size(),
                                  arguments->size(), note));
        return std::nullopt;
    }
    if (parameters->size() > limits::kMostGuideParameters) {
        parser.reject(rules::kBeyondLimit, name.span,
                      fmt::format("{} has {} parameters; the limit is {}{}", describe(name), parameters->size(),
                                  limits::kMostGuideParameters, note));
        return std::nullopt;
    }
    const std::string_view body = source.text(join(lexer.peek().span, guide->body));
    std::string text = substitute(body, *parameters, *arguments);
    if (text.size() > limits::kLongestGuide) {
        parser.reject(rules::kBeyondLimit, name.span,
                      fmt::format("{} expands to more than the limit of {} bytes{}", describe(name),
                                  limits::kLongestGuide, note));
        return std::nullopt;
    }
    return Expansion{Source(source.name(), std::move(text)), name.span, std::move(note)};
}

}  // namespace decl
