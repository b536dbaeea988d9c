// Parser: the notes for an editor.

#include "parse/notes.hpp"
#include "parse/parser.hpp"

namespace decl {

void Parser::note_keyword(const Token& word, const KeywordIndex& keywords, std::string_view place) {
    if (notes_ != nullptr && !call_ && !word.at_end()) {
        Note& note = notes_->emplace_back();
        note.mention.role = Role::keyword;
        note.mention.span = word.span;
        note.mention.name = word.text;
        note.keywords = &keywords;
        note.place = place;
    }
}

void Parser::note_name(Span span, std::string_view name, Role role, DeclType type) {
    if (notes_ != nullptr && span.length > 0) {
        notes_->emplace_back().mention = {role, in_file(span), std::string(name), type};
    }
}

void Parser::note_reference(const Reference& reference, Span span) {
    if (notes_ != nullptr) {
        for (const Mention& mention : mentions_of(reference, span)) {
            note_name(span, mention.name, mention.role, mention.type);
        }
    }
}

void Parser::note_expression(Span span, const Expression& expression) {
    if (notes_ != nullptr && !call_) {
        notes_->emplace_back().mention = {.role = Role::expression, .span = span, .expression = expression};
    }
}

}  // namespace decl
