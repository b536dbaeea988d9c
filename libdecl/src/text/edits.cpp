#include "decl/edits.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "decl/text.hpp"

namespace decl {
namespace {

/// How a file's characters are stored. With units of one byte, that is UTF-8, Latin-1 or a mixture.
struct Storage {
    std::string_view mark;
    std::size_t unit = 1;
    bool big_endian = false;
};

// UTF-32LE's mark starts with UTF-16LE's, so it comes first.
constexpr std::array kStorages{
    Storage{{"\xff\xfe\0\0", 4}, 4}, Storage{{"\0\0\xfe\xff", 4}, 4, true},
    Storage{"\xff\xfe", 2},          Storage{"\xfe\xff", 2, true},
    Storage{"\xef\xbb\xbf"},         Storage{},
};

constexpr char32_t kFirstSurrogate = 0xd800;
constexpr char32_t kSecondSurrogate = 0xdc00;
constexpr char32_t kFirstPair = 0x10000;

/// Steps through a file's bytes, and counts lines and columns as a Source does.
class Cursor {
public:
    Cursor(std::string_view bytes, const Storage& storage)
        : bytes_(bytes), storage_(storage), offset_(storage.mark.size()) {}

    /// The offset of a place that is not behind the last one.
    std::optional<std::size_t> seek(Location wanted) {
        while (std::pair(at_.line, at_.column) < std::pair(wanted.line, wanted.column) &&
               offset_ + storage_.unit <= bytes_.size()) {
            const std::size_t line_end = line_end_at(offset_);
            offset_ += line_end > 0 ? line_end : character_size();
            at_ = line_end > 0 ? Location{at_.line + 1, 1} : Location{at_.line, at_.column + 1};
        }
        return at_ == wanted ? std::optional(offset_) : std::nullopt;
    }

    /// The text as this file would hold it here.
    [[nodiscard]] std::string encode(std::string_view text) {
        std::string bytes;
        while (!text.empty()) {
            const std::string_view before = text;
            const char32_t character = take_character(text);
            if (character == '\n') {
                bytes += nearest_line_end();
            } else if (storage_.unit == 1) {
                bytes += before.substr(0, before.size() - text.size());
            } else if (storage_.unit == 2 && character >= kFirstPair) {
                bytes += unit_of(kFirstSurrogate + ((character - kFirstPair) >> 10U));
                bytes += unit_of(kSecondSurrogate + (character & 0x3ffU));
            } else {
                bytes += unit_of(character);
            }
        }
        return bytes;
    }

private:
    [[nodiscard]] std::size_t shift_of(std::size_t byte) const {
        return 8 * (storage_.big_endian ? storage_.unit - 1 - byte : byte);
    }

    [[nodiscard]] char32_t unit_at(std::size_t offset) const {
        char32_t unit = 0;
        for (std::size_t i = 0; i < storage_.unit && offset + storage_.unit <= bytes_.size(); ++i) {
            unit |= static_cast<char32_t>(static_cast<unsigned char>(bytes_[offset + i])) << shift_of(i);
        }
        return unit;
    }

    [[nodiscard]] std::string unit_of(char32_t unit) const {
        std::string bytes;
        for (std::size_t i = 0; i < storage_.unit; ++i) {
            bytes += static_cast<char>(unit >> shift_of(i));
        }
        return bytes;
    }

    /// In bytes, or 0 if no line ends here. Any number of CRs before an LF are one line end.
    std::size_t line_end_at(std::size_t offset) {
        if (unit_at(offset) != '\r') {
            return unit_at(offset) == '\n' ? storage_.unit : 0;
        }
        if (offset < returns_.first || offset >= returns_.second) {
            for (returns_ = {offset, offset}; unit_at(returns_.second) == '\r';) {
                returns_.second += storage_.unit;
            }
        }
        return (unit_at(returns_.second) == '\n' ? returns_.second - offset : 0) + storage_.unit;
    }

    [[nodiscard]] std::size_t character_size() const {
        if (storage_.unit == 1) {
            std::string_view rest = bytes_.substr(offset_);
            take_character(rest);
            return bytes_.size() - offset_ - rest.size();
        }
        const char32_t unit = unit_at(offset_);
        const bool is_pair = storage_.unit == 2 && unit >= kFirstSurrogate && unit < kSecondSurrogate;
        return std::min<std::size_t>(is_pair ? 4 : storage_.unit, bytes_.size() - offset_);
    }

    /// That of this line, or else of the first.
    std::string nearest_line_end() {
        for (const std::size_t start : {offset_, storage_.mark.size()}) {
            for (std::size_t offset = start; offset < bytes_.size(); offset += storage_.unit) {
                if (const std::size_t size = line_end_at(offset); size > 0) {
                    return std::string(bytes_.substr(offset, size));
                }
            }
        }
        return unit_of('\n');
    }

    std::string_view bytes_;
    const Storage& storage_;
    std::size_t offset_;
    Location at_{1, 1};
    std::pair<std::size_t, std::size_t> returns_;  ///< The last run of CRs, so that a long one is read once.
};

/// With `source`, whose text `bytes` is, each place must also be where the source has it.
std::optional<std::string> edited(std::string_view bytes, const Storage& storage, std::span<const Edit> edits,
                                  const Source* source) {
    Cursor cursor(bytes, storage);
    std::string result;
    std::size_t copied = 0;
    for (const Edit& edit : edits) {
        const std::optional<std::size_t> start = cursor.seek(edit.start);
        const std::optional<std::size_t> end = cursor.seek(edit.end);
        if (!start || !end || (source != nullptr && source->locate(*end) != edit.end)) {
            return std::nullopt;
        }
        result.append(bytes.substr(copied, *start - copied)).append(cursor.encode(edit.text));
        copied = *end;
    }
    return result.append(bytes.substr(copied));
}

}  // namespace

Fix respelling(const Source& source, Span span, std::string_view word, bool certain) {
    const std::string_view written = source.text(span);
    if (written.size() >= 2 && (written[0] == '"' || written[0] == '\'') && written.back() == written[0]) {
        span = {span.offset + 1, span.length - 2};
    }
    return {"Write '" + std::string(word) + "'", {edit_at(source, span, std::string(word))}, certain};
}

Fix quoting(const Source& source, Span span, bool certain) {
    return {
        "Put it in quotes", {edit_at(source, {span.offset, 0}, "\""), edit_at(source, {span.end(), 0}, "\"")}, certain};
}

std::optional<std::string> apply_edits(std::string_view bytes, std::span<const Edit> edits) {
    const Storage& storage =
        *std::ranges::find_if(kStorages, [&](const Storage& each) { return bytes.starts_with(each.mark); });
    std::optional<std::string> result = edited(bytes, storage, edits, nullptr);
    // A damaged encoding shifts the columns, so the result is read back and compared with what was meant.
    const Source source("", std::string(bytes));
    const std::optional<std::string> meant = edited(source.text(), kStorages.back(), edits, &source);
    return result && meant && Source("", *result).text() == *meant ? std::move(result) : std::nullopt;
}

}  // namespace decl
