#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "decl/text.hpp"
#include "lsp/requests.hpp"

namespace bspc::lsp {
namespace {

/// Users' text, in a fence that nothing in it can close.
std::string as_code(std::string_view text, std::string_view language = "") {
    std::string fence = "```";
    while (text.find(fence) != std::string_view::npos) {
        fence += fence;
    }
    return fmt::format("{0}{1}\n{2}\n{0}", fence, language, text);
}

std::string first_lines(std::string_view text) {
    constexpr int kMostLines = 20;
    constexpr std::size_t kMostBytes = 2000;
    std::size_t end = 0;
    for (int line = 0; line < kMostLines && end < text.size(); ++line) {
        end = std::min(text.find('\n', end + 1), text.size());
    }
    end = std::min(end, kMostBytes);
    return std::string(text.substr(0, end)) + (end < text.size() ? "\n..." : "");
}

std::string describe_value(const decl::Expression& expression, const decl::Library& library) {
    auto variables = decl::default_variables();
    std::vector<float> stack(expression.stack_size());
    const auto value_at = [&](float time) {
        variables[static_cast<std::size_t>(decl::Variable::time)] = time;
        const float value = decl::evaluate(expression.program(), {variables, library.tables()}, stack);
        return fmt::format("{:g}", value == 0 || std::isnan(value) ? std::abs(value) : value);
    };
    bool uses_time = false;
    std::string others;
    for (const decl::Instruction instruction : expression.program()) {
        if (instruction.opcode != decl::Opcode::variable) {
            continue;
        }
        const std::string setting = fmt::format("{} = {:g}", library.to_string(decl::Expression({&instruction, 1})),
                                                variables.at(instruction.operand));
        if (instruction.operand == static_cast<std::size_t>(decl::Variable::time)) {
            uses_time = true;
        } else if (others.find(setting) == std::string::npos) {
            others.append(others.empty() ? ", with " : ", ").append(setting);
        }
    }
    if (!uses_time) {
        return fmt::format("Value: {}{}", value_at(0), others);
    }
    return fmt::format("Value: {}, {}, {}, {} and {} at times 0, 0.25, 0.5, 0.75 and 1{}", value_at(0), value_at(0.25F),
                       value_at(0.5F), value_at(0.75F), value_at(1), others);
}

std::string shown_path(const LiveGame& game, const Path& path) {
    return name_in_game(path, game.settings()).value_or(path.string());
}

/// Empty if there is nothing to say.
std::string describe(const decl::Mention& mention, const LiveGame& game) {
    if (mention.role == decl::Role::keyword) {
        return fmt::format("{}\n{}", as_code(mention.name), mention.meaning);
    }
    if (mention.role == decl::Role::described) {
        return mention.meaning.empty() ? "" : as_code(first_lines(mention.meaning), "text");
    }
    if (mention.role == decl::Role::expression) {
        return describe_value(*mention.expression, game.library());
    }
    if (const auto found = symbol_for(game, mention)) {
        const auto& [file, symbol] = *found;
        const decl::Source& source = game.analysis().source(file);
        return as_code(
            fmt::format("// {}:{}\n{} {}", shown_path(game, source.name()), source.locate(symbol.span.offset).line,
                        to_string(symbol.type), first_lines(source.text(symbol.span))),
            "idtech");
    }
    const formats::GameFile* file = file_for(game, mention);
    return file != nullptr ? as_code(shown_path(game, file->location)) : "";
}

}  // namespace

Json hover(Session& session, const Json& params) {
    const std::optional<View> view = view_for(session, params);
    std::string text;
    decl::Span span;
    for (const decl::Mention& mention : view ? mentions_for(session, *view, params) : std::vector<decl::Mention>()) {
        const std::string part = describe(mention, *view->game);
        span = text.empty() ? mention.span : span;
        text.append(text.empty() || part.empty() ? "" : "\n\n").append(part);
    }
    if (text.empty()) {
        return nullptr;
    }
    return {{"contents", {{"kind", "markdown"}, {"value", decl::to_utf8(text)}}},
            {"range", Ruler(*view->source, session.encoding).range(span)}};
}

}  // namespace bspc::lsp
