#include "material/property_reader.hpp"

#include <fmt/core.h>

#include "decl/spelling.hpp"
#include "expression/expression_reader.hpp"
#include "expression/variables.hpp"
#include "library/references.hpp"
#include "material/image_reader.hpp"

namespace decl {
namespace {

std::string read_table_name(Parser& parser) {
    const Token name = parser.word("a table");
    parser.note_name(name, DeclType::table);
    if (!parser.failed() && parser.catalog().find(DeclType::table, name.text) == nullptr) {
        const auto meant = parser.catalog().nearest(DeclType::table, name.text);
        parser.report_survivable(rules::kUnknownTable, name.span,
                                 fmt::format("unknown table {}{}", describe(name), did_you_mean(meant)));
        parser.suggest(name.span, meant);
    }
    return canonical_name(name.text);
}

std::string read_reference(Parser& parser, DeclType type) {
    const Token name = parser.word(fmt::format("a {}", to_string(type)));
    if (References* references = parser.references()) {
        references->declaration(parser, type, name);
    }
    return canonical_name(name.text);
}

float read_size(Parser& parser) {
    const Span span = parser.lexer().peek().span;
    const float size = parser.number();
    if (!parser.failed() && size < 1) {
        parser.report(rules::kSuspiciousValue, span, fmt::format("a size of {} pixels shows nothing", size));
    }
    return size;
}

const KeywordTable<Waveform>& waveforms() {
    static const KeywordTable<Waveform> table{
        {"sin", kEvery, Waveform::sine},
        {"square", kEvery, Waveform::square},
        {"triangle", kEvery, Waveform::triangle},
        {"sawtooth", kEvery, Waveform::sawtooth},
        {"inverseSawtooth", kEvery, Waveform::inverse_sawtooth},
        {"noise", kEvery, Waveform::noise},
    };
    return table;
}

Waveform read_waveform(Parser& parser) {
    return parser.choice_or(waveforms(), "wave function", Waveform::sine);
}

void read_argument(Parser& parser, char code, std::vector<Property::Argument>& arguments) {
    switch (code) {
        case 'n':
            arguments.emplace_back(parser.number());
            break;
        case 's':
            arguments.emplace_back(read_size(parser));
            break;
        case 'e':
            arguments.emplace_back(read_expression(parser));
            break;
        case 'F':
            arguments.emplace_back(std::string(waveforms().name_of(read_waveform(parser))));
            break;
        case 'w':
            arguments.emplace_back(std::string(parser.word("a name").text));
            break;
        case 'l':
            arguments.emplace_back(std::string(parser.word_on_line("a name").value_or(Token{}).text));
            break;
        case '*':
            arguments.emplace_back(std::string(parser.rest_of_line()));
            break;
        case 'm':
        case 'c':
            arguments.emplace_back(read_image(parser, code == 'c' ? ImageLayout::cube : ImageLayout::flat));
            break;
        case 'v':
            for (const float channel : read_color(parser)) {
                arguments.emplace_back(channel);
            }
            break;
        case 't':
            arguments.emplace_back(read_table_name(parser));
            break;
        case 'p':
        case 'M':
            arguments.emplace_back(read_reference(parser, code == 'p' ? DeclType::particle : DeclType::material));
            break;
        default:
            parser.expect(code);
    }
}

}  // namespace

Property read_property(Parser& parser, std::string_view keyword, std::string_view signature) {
    Property property{std::string(keyword), {}};
    for (const char code : signature) {
        if (code != '?') {
            read_argument(parser, code, property.arguments);
        } else if (!parser.line_continues()) {
            break;
        }
    }
    return property;
}

Expression read_wave(Parser& parser) {
    const Waveform form = read_waveform(parser);
    const Instruction base = Instruction::constant(parser.number());
    const Instruction amplitude = Instruction::constant(parser.number());
    const Instruction phase = Instruction::constant(parser.number());
    const Instruction frequency = Instruction::constant(parser.number());
    const Instruction wave{Opcode::wave, static_cast<std::uint32_t>(form)};
    constexpr Instruction kTimes{Opcode::multiply};
    constexpr Instruction kPlus{Opcode::add};
    return Expression(
        std::array{load(Variable::time), frequency, kTimes, phase, kPlus, wave, amplitude, kTimes, base, kPlus});
}

std::array<float, 3> read_color(Parser& parser) {
    if (!parser.accept('(')) {
        const float level = parser.number();
        // DarkPlaces needs no parentheses.
        if (parser.reads_shader() && parser.line_continues() && parser.lexer().peek().kind == TokenKind::number) {
            return {level, parser.number(), parser.number()};
        }
        return {level, level, level};
    }
    const std::array color{parser.number(), parser.number(), parser.number()};
    parser.expect(')');
    return color;
}

Expression scaled(Instruction variable, float factor) {
    if (factor == 0) {
        return Expression();
    }
    return Expression(std::array{variable, Instruction::constant(factor), Instruction{Opcode::multiply}});
}

}  // namespace decl
