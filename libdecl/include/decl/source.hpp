#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace decl {

/// A run of bytes in a Source's text.
struct Span {
    std::uint32_t offset = 0;
    std::uint32_t length = 0;

    [[nodiscard]] constexpr std::uint32_t end() const { return offset + length; }
    bool operator==(const Span&) const = default;
};

/// Lines and columns count from 1. A column is one character: a UTF-8 sequence, or a byte that is not part of one.
struct Location {
    int line = 0;
    int column = 0;

    bool operator==(const Location&) const = default;
};

/// Ways in which a file was saved that an engine would not read as we do.
struct SavedForm {
    bool wide = false;      ///< UTF-16 or UTF-32.
    bool unmarked = false;  ///< It starts like UTF-16 with no byte order mark, so its text is left empty.
    std::optional<std::uint32_t> bare_cr;  ///< The offset of the first line end that was a CR with no LF.
    std::optional<std::uint32_t> nul;      ///< The offset of the first NUL that has text after it.
};

/// What a reader reports for SavedForm::unmarked.
inline constexpr std::string_view kUnmarkedText =
    "this file starts with NUL bytes, as UTF-16 with no byte order mark does, so it is not read; save it as UTF-8";

/// A named text, normalised so that it reads the same however it was saved: UTF-16 and UTF-32 with a byte order mark
/// become UTF-8, the mark and final NULs are dropped, other NULs become spaces, and every line end becomes LF. All
/// other bytes, Latin-1 included, are kept.
class Source {
public:
    static constexpr std::size_t kMaxBytes = 0x7fff'ffff;

    /// Throws std::length_error if there are more than kMaxBytes.
    Source(std::string name, std::string bytes);

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] std::string_view text() const { return text_; }
    [[nodiscard]] std::string_view text(Span span) const { return text().substr(span.offset, span.length); }
    [[nodiscard]] const SavedForm& saved_form() const { return saved_form_; }

    /// An offset past the end stands for the end.
    [[nodiscard]] Location locate(std::size_t offset) const;

    /// The line that holds the offset, without its line end.
    [[nodiscard]] Span line_at(std::size_t offset) const;

private:
    [[nodiscard]] std::size_t line_index(std::size_t offset) const;

    std::string name_;
    std::string text_;
    SavedForm saved_form_;
    std::vector<std::uint32_t> line_starts_;
    bool ascii_ = true;
};

}  // namespace decl
