#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "decl/dialect.hpp"
#include "decl/flags.hpp"

namespace decl {

/// The engines that know a word. `native` knows every word, so it need not be named.
using Dialects = Flags<DialectId>;

inline constexpr Dialects kNativeOnly{DialectId::native};
inline constexpr Dialects kDoom3{DialectId::doom3};
inline constexpr Dialects kBfg{DialectId::bfg};
inline constexpr Dialects kDarkMod{DialectId::darkmod};
inline constexpr Dialects kXreal{DialectId::xreal};
inline constexpr Dialects kQuake3{DialectId::quake3};
inline constexpr Dialects kTech3{DialectId::xreal, DialectId::quake3};
inline constexpr Dialects kTech4 = kDoom3 | kBfg | kDarkMod;
inline constexpr Dialects kEvery = kTech3 | kTech4;

constexpr bool known_in(Dialects known, const Dialect& dialect) {
    return dialect.id == DialectId::native || known.has(dialect.id);
}

/// "bfg and darkmod".
std::string list_dialects(Dialects known);

struct Keyword {
    std::string_view name;
    Dialects dialects;
};

/// Finds keywords in any letter case. A name may have a row for each of several dialects; `native` takes the first.
class KeywordIndex {
public:
    explicit KeywordIndex(std::vector<Keyword> keywords);

    /// The dialect's row for this word or, failing that, another dialect's.
    [[nodiscard]] std::optional<std::size_t> find(std::string_view word, const Dialect& dialect) const;

    /// The dialect's keyword of which this word is most likely a misspelling.
    [[nodiscard]] std::optional<std::string_view> nearest(std::string_view word, const Dialect& dialect) const;

    [[nodiscard]] std::span<const Keyword> keywords() const { return keywords_; }

private:
    std::vector<Keyword> keywords_;
    std::vector<std::uint16_t> slots_;  ///< Open addressing; a row's number plus 1, or 0.
};

/// Keywords and what each stands for.
template <typename T>
class KeywordTable {
public:
    struct Row {
        std::string_view name;
        Dialects dialects;
        T value;
    };

    KeywordTable(std::initializer_list<Row> rows) : rows_(rows), index_(keywords_of(rows)) {}

    [[nodiscard]] const Row* find(std::string_view word, const Dialect& dialect) const {
        const auto row = index_.find(word, dialect);
        return row ? &rows_[*row] : nullptr;
    }

    /// The first keyword that stands for this value.
    [[nodiscard]] std::string_view name_of(const T& value) const {
        for (const Row& row : rows_) {
            if (row.value == value) {
                return row.name;
            }
        }
        return {};
    }

    [[nodiscard]] std::span<const Row> rows() const { return rows_; }
    [[nodiscard]] const KeywordIndex& index() const { return index_; }

private:
    static std::vector<Keyword> keywords_of(std::initializer_list<Row> rows) {
        std::vector<Keyword> keywords;
        for (const Row& row : rows) {
            keywords.push_back({row.name, row.dialects});
        }
        return keywords;
    }

    std::vector<Row> rows_;
    KeywordIndex index_;
};

}  // namespace decl
