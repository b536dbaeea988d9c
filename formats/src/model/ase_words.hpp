#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "model/readers.hpp"

namespace formats::ase {

/// The words of an ASE file: `*KEYWORD`s, braces, quoted texts and bare values. Keywords come in upper case.
class Words {
public:
    explicit Words(std::string_view text) : text_(text), rest_(text_) { advance(); }
    Words(const Words&) = delete;
    Words& operator=(const Words&) = delete;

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

    [[nodiscard]] bool has_met_decimal_comma() const { return has_met_decimal_comma_; }

    float number() {
        const std::string_view word = value();
        if (const auto parsed = to_number(word)) {
            return *parsed;
        }
        throw ModelError::expected(line_, "a number", word);
    }

    /// For a value that an exporter may have failed to work out.
    float number_or(float otherwise) {
        if (!is_not_a_number(peek())) {
            return number();
        }
        take();
        return otherwise;
    }

    /// 3ds Max writes the decimal mark of the user's locale.
    std::optional<float> to_number(std::string_view word) {
        std::optional<float> parsed = parse_float(word);
        if (const std::size_t comma = parsed ? std::string_view::npos : word.find(','); comma < word.size()) {
            parsed = parse_float(std::string(word).replace(comma, 1, "."));
            has_met_decimal_comma_ = has_met_decimal_comma_ || parsed.has_value();
        }
        return parsed;
    }

    std::uint32_t index() {
        const std::string_view word = value();
        if (const auto parsed = to_index(word)) {
            return *parsed;
        }
        throw ModelError::expected(line_, "a whole number", word);
    }

    static std::optional<std::uint32_t> to_index(std::string_view word) {
        return parse_number<std::uint32_t>(word.substr(0, word.find_first_of(":.")));
    }

private:
    static bool is_space(char c) { return static_cast<unsigned char>(c) <= ' '; }

    /// Large indices leave no room for a space after the colon: `A:10000`. A drive letter is no label.
    [[nodiscard]] bool follows_label(std::size_t at) const {
        return rest_[at - 1] == ':' && rest_[at] != '\\' && rest_[at] != '/';
    }

    void advance() {
        for (; !rest_.empty() && is_space(rest_[0]); rest_.remove_prefix(1)) {
            next_line_ += rest_[0] == '\n' ? 1 : 0;
        }
        std::size_t length = std::min<std::size_t>(rest_.size(), 1);
        if (rest_.starts_with('"')) {
            length = std::min(rest_.find_first_of("\"\n", 1), rest_.size());
            length += rest_.substr(length).starts_with('"') ? 1 : 0;
        } else if (!rest_.starts_with('{') && !rest_.starts_with('}')) {
            while (length < rest_.size() && !is_space(rest_[length]) && rest_[length] != '{' && rest_[length] != '}' &&
                   !follows_label(length)) {
                ++length;
            }
        }
        next_ = rest_.substr(0, length);
        if (next_.starts_with('*')) {
            char* const start = &text_[text_.size() - rest_.size()];
            std::ranges::transform(next_, start,
                                   [](char c) { return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c; });
        }
        rest_.remove_prefix(length);
    }

    std::string text_;
    std::string_view rest_;
    std::string_view next_;
    int line_ = 1;
    int next_line_ = 1;
    bool has_met_decimal_comma_ = false;
};

}  // namespace formats::ase
