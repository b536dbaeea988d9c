#include "editing/mentions.hpp"

#include <algorithm>
#include <array>

#include "editing/meanings.hpp"
#include "library/checker.hpp"
#include "library/references.hpp"
#include "material/stage_reader.hpp"
#include "parse/notes.hpp"

namespace decl {
namespace {

constexpr std::string_view kTypePlace = "type";

Notes notes_of(const Catalog& catalog, const Entry& entry) {
    Notes notes;
    Diagnostics unwanted;
    References references(catalog);
    Ancestry ancestry(catalog);
    Parser parser(catalog, entry, unwanted, &references);
    parser.take_notes(notes);
    check_entry(parser, ancestry);
    for (Note& note : notes) {
        if (note.keywords != nullptr && note.place.empty()) {
            note.place = note.keywords == &stage_keywords().index() ? "stage" : to_string(entry.type);
        }
    }
    return notes;
}

Mention keyword_mention(std::string_view place, std::string_view name, Span span = {}) {
    return {.span = span, .name = std::string(name), .meaning = std::string(meaning_of(place, name))};
}

const Dialect& dialect_of(const Catalog& catalog, const File& file, DeclType type) {
    return dialect_for(type, file.source, &catalog.dialect());
}

/// The last declaration whose name starts at or before the offset, or null.
const Entry* entry_before(const File& file, std::uint32_t offset) {
    const auto next =
        std::ranges::upper_bound(file.entries, offset, {}, [](const Entry& entry) { return entry.name_span.offset; });
    return next == file.entries.begin() ? nullptr : &*std::prev(next);
}

/// The word between two declarations that holds the offset or ends at it.
std::optional<Token> word_between(const Source& source, std::uint32_t start, std::uint32_t offset) {
    Lexer lexer(source, {start, source.line_at(offset).end() - start}, 1);
    for (Token word = lexer.next_word(); !word.at_end() && word.span.offset <= offset; word = lexer.next_word()) {
        if (offset <= word.span.end() && word.kind == TokenKind::name) {
            return word;
        }
    }
    return std::nullopt;
}

/// A part of a file with a letter put in at an offset, so that there is a word there for a parser to come to.
struct Probe {
    Probe(const File& original, std::uint32_t from, std::uint32_t offset, std::uint32_t to)
        : start(from),
          letter(offset - from),
          file{Source(original.source.name(), text_for(original.source, from, offset, to)), original.default_type} {}

    static std::string text_for(const Source& source, std::uint32_t from, std::uint32_t offset, std::uint32_t to) {
        const bool has_open_quote = std::ranges::count(source.text(source.line_at(offset)), '"') % 2 == 1;
        return std::string(source.text({from, offset - from}))
            .append(has_open_quote ? "q\"" : "q")
            .append(source.text({offset, to - offset}));
    }

    /// The part of a word before the letter, in the original file.
    [[nodiscard]] Span typed(Span word) const {
        const std::uint32_t first = word.offset + (file.source.text()[word.offset] == '"' ? 1 : 0);
        return {start + first, letter - first};
    }

    std::uint32_t start;
    std::uint32_t letter;
    File file;
};

Expected expected_between(const Catalog& catalog, const File& file, std::uint32_t start, std::uint32_t offset) {
    const Probe probe(file, start, offset, offset);
    const std::optional<Token> word = word_between(probe.file.source, 0, probe.letter);
    if (!word || !word->starts_line) {
        return {};
    }
    Expected expected{probe.typed(word->span)};
    const Dialect& dialect = dialect_of(catalog, file, file.default_type);
    for (const auto& row : type_words().rows()) {
        if (known_in(row.dialects, dialect) && find_type_word(row.name, file.default_type, dialect) != nullptr) {
            expected.choices.push_back(keyword_mention(kTypePlace, row.name));
        }
    }
    return expected;
}

void add_choices(const Note& note, const Dialect& dialect, std::vector<Mention>& choices) {
    const auto add = [&](Mention choice) {
        const auto is_same = [&](const Mention& other) {
            return other.role == choice.role && other.type == choice.type && other.name == choice.name;
        };
        if (std::ranges::none_of(choices, is_same)) {
            choices.push_back(std::move(choice));
        }
    };
    if (note.keywords == nullptr) {
        add({.role = note.mention.role, .type = note.mention.type});
        return;
    }
    for (const Keyword& keyword : note.keywords->keywords()) {
        if (known_in(keyword.dialects, dialect)) {
            add(keyword_mention(note.place, keyword.name));
        }
    }
}

Expected expected_within(const Catalog& catalog, Entry entry, std::uint32_t offset) {
    const Probe probe(*entry.file, entry.body.offset, offset, std::max(offset, entry.body.end()));
    entry.file = &probe.file;
    entry.name_span = {};
    entry.body = {0, static_cast<std::uint32_t>(probe.file.source.text().size())};
    Notes notes = notes_of(catalog, entry);
    std::erase_if(notes, [&](const Note& note) {
        const Span span = note.mention.span;
        return note.mention.role == Role::expression || span.offset > probe.letter || span.end() <= probe.letter;
    });
    if (notes.empty()) {
        return {};
    }
    // A word such as `time/q` is read again in parts.
    const Span word =
        std::ranges::max_element(notes, {}, [](const Note& note) { return note.mention.span.offset; })->mention.span;
    Expected expected{probe.typed(word)};
    for (const Note& note : notes) {
        if (note.mention.span.offset == word.offset) {
            add_choices(note, dialect_of(catalog, probe.file, entry.type), expected.choices);
        }
    }
    return expected;
}

}  // namespace

std::vector<Mention> mentions_of(const Reference& reference, Span span) {
    constexpr auto kRoles = std::to_array<std::pair<Referent, Role>>({
        {Referent::model, Role::model},
        {Referent::model_file, Role::model},
        {Referent::animation, Role::animation},
        {Referent::sample, Role::sample},
        {Referent::gui, Role::gui},
        {Referent::entity, Role::entity},
        {Referent::team, Role::team},
    });
    std::vector<Mention> mentions;
    if (const std::optional<DeclType> type = declaration_type(reference.referent)) {
        mentions.push_back({Role::declaration, span, std::string(reference.name), *type});
    }
    for (const auto& [referent, role] : kRoles) {
        if (referent == reference.referent) {
            mentions.push_back({role, span, std::string(reference.name)});
        }
    }
    return mentions;
}

std::string_view written_name(const Entry& entry) {
    const std::string_view text = entry.file->source.text(entry.name_span);
    const bool is_quoted = text.size() >= 2 && (text.front() == '"' || text.front() == '\'') && text.back() == text[0];
    return is_quoted ? text.substr(1, text.size() - 2) : text;
}

std::vector<Mention> mentions_in(const Catalog& catalog, const Entry& entry) {
    const Dialect& dialect = dialect_of(catalog, *entry.file, entry.type);
    std::vector<Mention> mentions;
    std::optional<Span> last_keyword;
    for (Note& note : notes_of(catalog, entry)) {
        Mention& mention = note.mention;
        // Where a keyword or a name may stand, the keyword is noted first, and wins.
        if (mention.span == last_keyword && mention.role != Role::expression) {
            continue;
        }
        if (note.keywords == nullptr) {
            mentions.push_back(std::move(mention));
        } else if (const auto row = note.keywords->find(mention.name, dialect)) {
            mentions.push_back(keyword_mention(note.place, note.keywords->keywords()[*row].name, mention.span));
            last_keyword = mention.span;
        }
    }
    const auto is_repeat = [](const Mention& a, const Mention& b) {
        return a.span == b.span && a.role == b.role && a.type == b.type && a.name == b.name;
    };
    mentions.erase(std::ranges::unique(mentions, is_repeat).begin(), mentions.end());
    return mentions;
}

std::vector<Mention> mentions_around(const Catalog& catalog, const File& file, std::uint32_t offset) {
    const Entry* entry = entry_before(file, offset);
    if (entry != nullptr && offset <= entry->name_span.end()) {
        return {{Role::declaration, entry->name_span, std::string(written_name(*entry)), entry->type}};
    }
    if (entry == nullptr || offset >= entry->body.end() + (entry->unclosed ? 1 : 0)) {
        const auto word = word_between(file.source, entry != nullptr ? entry->body.end() : 0, offset);
        const auto* row = word ? type_words().find(word->text, catalog.dialect()) : nullptr;
        return row != nullptr ? std::vector{keyword_mention(kTypePlace, row->name, word->span)}
                              : std::vector<Mention>();
    }
    std::vector<Mention> mentions = mentions_in(catalog, *entry);
    std::erase_if(mentions, [&](const Mention& each) { return offset < each.span.offset || offset > each.span.end(); });
    std::ranges::stable_sort(mentions, {}, [](const Mention& each) { return each.span.length; });
    return mentions;
}

Expected expected_in(const Catalog& catalog, const File& file, std::uint32_t offset) {
    const Entry* entry = entry_before(file, offset);
    if (entry == nullptr || (offset >= entry->body.end() && !entry->unclosed)) {
        return expected_between(catalog, file, entry != nullptr ? entry->body.end() : 0, offset);
    }
    return offset >= entry->body.offset + (entry->from_guide ? 0 : 1) ? expected_within(catalog, *entry, offset)
                                                                      : Expected{};
}

}  // namespace decl
