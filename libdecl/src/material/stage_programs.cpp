#include <fmt/core.h>

#include <cmath>

#include "decl/spelling.hpp"
#include "expression/expression_reader.hpp"
#include "material/image_reader.hpp"
#include "material/stage_reader.hpp"

namespace decl {
namespace {

constexpr int kLastVertexParm = 3;
constexpr int kLastFragmentMap = 7;
constexpr int kLastStencilValue = 255;

Program& program_of(Stage& stage) {
    return stage.program ? *stage.program : stage.program.emplace();
}

/// Takes the next word if it is in the table and on this line. `clamp-a` is a path, not the word `clamp`.
template <typename T>
const typename KeywordTable<T>::Row* take_option(Parser& parser, const KeywordTable<T>& table) {
    if (!parser.line_continues()) {
        return nullptr;
    }
    const Token word = Lexer(parser.lexer()).next_word();
    parser.note_keyword(word, table.index(), "stage");
    const auto* row = table.find(word.text, parser.dialect());
    if (row != nullptr) {
        parser.require_dialect(parser.take(), row->dialects);
    }
    return row;
}

/// The engine warns of a value that it cannot use, and goes on.
std::optional<Property::Argument> read_stencil_value(Parser& parser, std::string_view setting) {
    static const KeywordTable<bool> comparisons{
        {"Greater", kEvery, true}, {"GEqual", kEvery, true},   {"Less", kEvery, true},   {"LEqual", kEvery, true},
        {"Equal", kEvery, true},   {"NotEqual", kEvery, true}, {"Always", kEvery, true}, {"Never", kEvery, true},
    };
    static const KeywordTable<bool> operations{
        {"Keep", kEvery, true},    {"Zero", kEvery, true},   {"Replace", kEvery, true},  {"IncrSat", kEvery, true},
        {"DecrSat", kEvery, true}, {"Invert", kEvery, true}, {"IncrWrap", kEvery, true}, {"DecrWrap", kEvery, true},
    };
    const Token value = parser.line_continues() ? parser.take() : parser.keyword();
    if (setting == "Ref") {
        if (value.kind == TokenKind::number && value.number <= kLastStencilValue) {
            return static_cast<float>(std::trunc(value.number));
        }
    } else {
        const KeywordTable<bool>& values = setting == "Comp" ? comparisons : operations;
        parser.note_keyword(value, values.index(), "stencil value");
        if (const auto* row = values.find(value.text, parser.dialect())) {
            return std::string(row->name);
        }
    }
    parser.report(rules::kSuspiciousValue, value.span,
                  fmt::format("the stencil setting '{}' has no valid value on its line, so it is ignored", setting));
    return std::nullopt;
}

}  // namespace

void read_program(StageDraft& draft) {
    Parser& parser = draft.parser;
    const auto file = parser.word_on_line("a program");
    if (!file) {
        return;
    }
    draft.stage.flags.set(StageFlag::generated);
    const std::string_view folder = parser.dialect().program_folder;
    const std::string path = fmt::format("{}/{}", folder, file->text);
    if (!folder.empty() && parser.catalog().is_known_to_lack(path)) {
        parser.report(rules::kMissingProgram, file->span,
                      fmt::format("the program '{}' is not in the game folders, so this line has no effect", path));
        return;
    }
    Program& program = program_of(draft.stage);
    program.vertex = draft.keyword.is("fragmentProgram") ? program.vertex : std::string(file->text);
    program.fragment = draft.keyword.is("vertexProgram") ? program.fragment : std::string(file->text);
}

void read_vertex_parm(StageDraft& draft) {
    Parser& parser = draft.parser;
    const bool needs_all = draft.keyword.is("vertexParm2");
    Program::Parameter parameter{parser.integer(0, kLastVertexParm, "a vertexParm's index"),
                                 {Expression(), Expression(), Expression(), Expression(1)}};
    std::size_t count = 0;
    for (; count < 4 && !parser.failed(); ++count) {
        if (count > 0) {
            if (!needs_all && !parser.lexer().peek().is(',')) {
                parser.drop_one_on_line();
                break;
            }
            if (!needs_all && parser.lexer().peek().starts_line && parser.reads_like(Syntax::id_tech4)) {
                parser.engine_rejects(parser.lexer().peek().span, "ends a vertexParm at the end of its line",
                                      "move the comma to the line before");
            }
            parser.expect(',');
        }
        parameter.value[count] = read_expression(parser);
    }
    if (count == 1) {
        parameter.value.fill(Expression(parameter.value[0]));
    }
    program_of(draft.stage).parameters.push_back(std::move(parameter));
}

void read_fragment_map(StageDraft& draft) {
    Parser& parser = draft.parser;
    Program::Map map{parser.integer(0, kLastFragmentMap, "a fragmentMap's index"), {}};
    while (true) {
        if (const auto* layout = take_option(parser, image_layouts())) {
            map.texture.layout = layout->value;
        } else if (const auto* option = take_option(parser, texture_options())) {
            option->value(map.texture);
        } else {
            break;
        }
    }
    if (!parser.failed() && parser.lexer().peek().starts_line && parser.reads_like(Syntax::id_tech4)) {
        parser.engine_rejects(draft.keyword.span, "looks for the image only on this line", "join the lines");
    }
    map.texture.image = read_image(parser, map.texture.layout);
    program_of(draft.stage).maps.push_back(std::move(map));
}

void read_stencil(StageDraft& draft) {
    static const KeywordTable<bool> settings{
        {"Ref", kEvery, true},  {"Comp", kEvery, true},  {"Pass", kEvery, true},
        {"Fail", kEvery, true}, {"ZFail", kEvery, true},
    };
    Parser& parser = draft.parser;
    parser.expect('{');
    if (parser.failed()) {
        return;
    }
    Property stencil{"stencil", {}};
    for (Token word = parser.next_statement(settings.index()); !word.is('}') && !word.at_end();
         word = parser.next_statement(settings.index())) {
        const auto* setting = settings.find(word.text, parser.dialect());
        if (setting == nullptr) {
            const auto meant = settings.index().nearest(word.text, parser.dialect());
            parser.report(
                rules::kSuspiciousValue, word.span,
                fmt::format("{} is no stencil keyword, so it is ignored{}", describe(word), did_you_mean(meant)));
            parser.suggest(word.span, meant);
            parser.skip_statement();
        } else if (auto value = read_stencil_value(parser, setting->name)) {
            stencil.arguments.emplace_back(std::string(setting->name));
            stencil.arguments.push_back(std::move(*value));
        }
    }
    draft.stage.properties.push_back(std::move(stencil));
}

}  // namespace decl
