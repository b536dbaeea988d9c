#include "parse/keywords.hpp"

#include <bit>
#include <utility>

#include "decl/spelling.hpp"
#include "decl/text.hpp"

namespace decl {
namespace {

/// The length and three letters tell keywords apart well enough, and cost the same for a path of any length.
std::size_t hash(std::string_view word) {
    if (word.empty()) {
        return 0;
    }
    const auto letter = [&](std::size_t i) {
        return static_cast<std::size_t>(static_cast<unsigned char>(word[i]) | 0x20U);
    };
    return ((letter(0) * 31 + letter(word.size() / 2)) * 31 + letter(word.size() - 1)) * 31 + word.size();
}

}  // namespace

std::string list_dialects(Dialects known) {
    std::vector<std::string_view> names;
    for (const Dialect& row : dialects()) {
        if (known.has(row.id)) {
            names.push_back(row.name);
        }
    }
    std::string list;
    for (std::size_t i = 0; i < names.size(); ++i) {
        list += i == 0 ? "" : (i + 1 == names.size() ? " and " : ", ");
        list += names[i];
    }
    return list;
}

KeywordIndex::KeywordIndex(std::vector<Keyword> keywords)
    : keywords_(std::move(keywords)), slots_(std::bit_ceil(keywords_.size() * 4 + 1)) {
    const std::size_t mask = slots_.size() - 1;
    for (std::size_t row = 0; row < keywords_.size(); ++row) {
        std::size_t slot = hash(keywords_[row].name) & mask;
        while (slots_[slot] != 0) {
            slot = (slot + 1) & mask;
        }
        slots_[slot] = static_cast<std::uint16_t>(row + 1);
    }
}

std::optional<std::size_t> KeywordIndex::find(std::string_view word, const Dialect& dialect) const {
    std::optional<std::size_t> foreign;
    const std::size_t mask = slots_.size() - 1;
    for (std::size_t slot = hash(word) & mask; slots_[slot] != 0; slot = (slot + 1) & mask) {
        const std::size_t row = slots_[slot] - 1U;
        if (equals_ignoring_case(keywords_[row].name, word)) {
            if (known_in(keywords_[row].dialects, dialect)) {
                return row;
            }
            foreign = foreign.value_or(row);
        }
    }
    return foreign;
}

std::optional<std::string_view> KeywordIndex::nearest(std::string_view word, const Dialect& dialect) const {
    NearestName nearest(word);
    for (const Keyword& keyword : keywords_) {
        if (known_in(keyword.dialects, dialect)) {
            nearest.consider(keyword.name);
        }
    }
    return nearest.best();
}

}  // namespace decl
