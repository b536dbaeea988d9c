#pragma once

// The grammar of our own types of declaration: keywords with arguments, most of which may stand only once.

#include <map>
#include <string>
#include <string_view>

#include "parse/parser.hpp"

namespace decl {

template <typename T>
struct Statement {
    void (*read)(Parser&, T&);
    std::string_view sets;  ///< What only one statement may set, if anything.
};

/// The keyword that set each thing.
using Setters = std::map<std::string_view, Token>;

void report_set_twice(Parser& parser, const Rule& rule, const Token& word, const Setters::value_type& first);

/// A declaration's whole body, or a block within it, which ends at the next '}'.
enum class Extent : std::uint8_t { body, block };

/// Reads from a '{' into `value`. `what` is as "object keyword", and `rule` is for a thing that is set twice.
template <typename T>
Setters read_statements(Parser& parser, const KeywordTable<Statement<T>>& keywords, std::string_view what,
                        const Rule& rule, T& value, Extent extent = Extent::body) {
    Setters setters;
    parser.lexer().next();
    const KeywordIndex& index = keywords.index();
    for (Token word = parser.next_statement(index); !word.at_end(); word = parser.next_statement(index)) {
        if (word.is('}') && extent == Extent::block) {
            break;
        }
        if (word.is('}')) {
            continue;
        }
        if (const auto* row = keywords.find(word.text, parser.dialect())) {
            const auto [first, is_new] = setters.emplace(row->value.sets, word);
            if (!is_new && !row->value.sets.empty()) {
                report_set_twice(parser, rule, word, *first);
            }
            row->value.read(parser, value);
        } else if (const auto meant = parser.reject_unknown(word, what, index)) {
            const Statement<T>& statement = keywords.find(*meant, parser.dialect())->value;
            setters.emplace(statement.sets, word);
            parser.step_over([&] { statement.read(parser, value); });
        }
    }
    return setters;
}

/// Rejects the declaration unless it has the statement `what`, of which `example` gives some arguments.
void require(Parser& parser, const Rule& rule, bool is_given, std::string_view what, std::string_view example);

float positive_number(Parser& parser);
float number_within(Parser& parser, float lowest, float highest);
bool accept_word(Parser& parser, std::string_view word);

/// A word on this line, so that a keyword whose name is missing does not swallow the next statement.
Token name_on_line(Parser& parser, std::string_view what);

/// The canonical name of another declaration.
std::string reference_to(Parser& parser, DeclType type, std::string_view what);

/// With forward slashes. `look_for` reports a file that is missing.
std::string file_path(Parser& parser, std::string_view what, void (References::*look_for)(Parser&, const Token&));

}  // namespace decl
