#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "model/readers.hpp"

namespace formats::ase {

/// The words of an ASE file: `*KEYWORD`s, braces, quoted texts and bare values.
class Words {
public:
    explicit Words(std::string_view text) : rest_(text) { advance(); }

    /// Of the word that was taken last.
    [[nodiscard]] int line() const { return line_; }

    /// Empty at the end of the file.
    [[nodiscard]] std::string_view peek() const { return next_; }

    [[nodiscard]] bool has_value() const {
        return !next_.empty() && next_[0] != '*' && next_[0] != '{' && next_[0] != '}';
    }

    std::string_view take() {
        const std::string_view word = next_;
        line_ = next_line_;
        advance();
        return word;
    }

    /// Empty if the keyword has no more values.
    std::string_view value() { return has_value() ? take() : std::string_view(); }

    std::string_view text() {
        // A material's names are looked at for each of its faces.
        constexpr std::size_t kLongest = 1024;
        std::string_view word = value();
        if (word.size() > kLongest) {
            throw ModelError::expected(line_, "a name of at most " + std::to_string(kLongest) + " bytes", word);
        }
        word.remove_prefix(word.starts_with('"') ? 1 : 0);
        word.remove_suffix(word.ends_with('"') ? 1 : 0);
        return word;
    }

    float number() {
        const std::string_view word = value();
        if (const auto parsed = parse_float(word)) {
            return *parsed;
        }
        throw ModelError::expected(line_, "a number", word);
    }

    std::uint32_t index() { return to_index(value()); }

    [[nodiscard]] std::uint32_t to_index(std::string_view word) const {
        if (const auto parsed = parse_number<std::uint32_t>(word.substr(0, word.find(':')))) {
            return *parsed;
        }
        throw ModelError::expected(line_, "a whole number", word);
    }

private:
    static bool is_space(char c) { return static_cast<unsigned char>(c) <= ' '; }

    void advance() {
        for (; !rest_.empty() && is_space(rest_[0]); rest_.remove_prefix(1)) {
            next_line_ += rest_[0] == '\n' ? 1 : 0;
        }
        std::size_t length = std::min<std::size_t>(rest_.size(), 1);
        if (rest_.starts_with('"')) {
            length = std::min(rest_.find_first_of("\"\n", 1), rest_.size());
            length += rest_.substr(length).starts_with('"') ? 1 : 0;
        } else if (!rest_.starts_with('{') && !rest_.starts_with('}')) {
            // A colon ends a word, since large indices leave no room for a space: `A:10000`.
            while (length < rest_.size() && !is_space(rest_[length]) && rest_[length] != '{' && rest_[length] != '}' &&
                   rest_[length - 1] != ':') {
                ++length;
            }
        }
        next_ = rest_.substr(0, length);
        rest_.remove_prefix(length);
    }

    std::string_view rest_;
    std::string_view next_;
    int line_ = 1;
    int next_line_ = 1;
};

}  // namespace formats::ase
