#include "decl/source.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

#include "decl/text.hpp"

namespace decl {
namespace {

using namespace std::string_view_literals;

struct WideEncoding {
    std::string_view mark;
    std::size_t unit_size;
    bool big_endian;
};

// UTF-32LE's mark starts with UTF-16LE's, so it comes first.
constexpr std::array kWideEncodings{
    WideEncoding{"\xff\xfe\0\0"sv, 4, false},
    WideEncoding{"\0\0\xfe\xff"sv, 4, true},
    WideEncoding{"\xff\xfe", 2, false},
    WideEncoding{"\xfe\xff", 2, true},
};

std::optional<WideEncoding> detect_wide_encoding(std::string_view bytes) {
    for (const WideEncoding& encoding : kWideEncodings) {
        if (bytes.starts_with(encoding.mark)) {
            return encoding;
        }
    }
    // With no mark, UTF-16 shows in text that is mostly ASCII: every other byte is zero.
    constexpr std::size_t kSampleUnits = 256;
    const std::size_t units = std::min(bytes.size() / 2, kSampleUnits);
    std::size_t little = 0;
    std::size_t big = 0;
    for (std::size_t i = 0; i < units; ++i) {
        little += bytes[2 * i] != 0 && bytes[2 * i + 1] == 0 ? 1 : 0;
        big += bytes[2 * i] == 0 && bytes[2 * i + 1] != 0 ? 1 : 0;
    }
    if (units >= 2 && std::max(little, big) * 2 > units) {
        return WideEncoding{"", 2, big > little};
    }
    return std::nullopt;
}

std::string decode_wide(std::string_view bytes, const WideEncoding& encoding) {
    bytes.remove_prefix(encoding.mark.size());
    const std::size_t count = bytes.size() / encoding.unit_size;
    const auto unit = [&](std::size_t index) {
        char32_t value = 0;
        for (std::size_t i = 0; i < encoding.unit_size; ++i) {
            const std::size_t byte = encoding.big_endian ? i : encoding.unit_size - 1 - i;
            value = value << 8U | static_cast<unsigned char>(bytes[index * encoding.unit_size + byte]);
        }
        return value;
    };
    std::string text;
    text.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        char32_t character = unit(i);
        if ((character & ~0x3ffU) == 0xd800 && i + 1 < count && (unit(i + 1) & ~0x3ffU) == 0xdc00) {
            character = 0x10000 + ((character & 0x3ffU) << 10U | (unit(++i) & 0x3ffU));
        } else if ((character & ~0x7ffU) == 0xd800 || character > 0x10ffff) {
            character = U'\ufffd';
        }
        append_utf8(text, character);
    }
    return text;
}

/// Returns the offset of the first line end that had no LF, and text after it.
std::optional<std::uint32_t> normalise_line_ends(std::string& text) {
    std::optional<std::uint32_t> bare_cr;
    std::size_t read = std::min(text.find('\r'), text.size());
    std::size_t written = read;
    while (read < text.size()) {
        // CR CR LF, from converting a file twice, is one line end.
        const std::size_t after = std::min(text.find_first_not_of('\r', read), text.size());
        if (after == text.size() || text[after] != '\n') {
            const std::size_t next = bare_cr ? std::string::npos : text.find_first_not_of(" \t", after);
            if (next != std::string::npos && text[next] != '\n' && text[next] != '\r') {
                bare_cr = static_cast<std::uint32_t>(written);
            }
            std::fill_n(&text[written], after - read, '\n');
            written += after - read;
        }
        read = std::min(text.find('\r', after), text.size());
        std::char_traits<char>::move(&text[written], &text[after], read - after);
        written += read - after;
    }
    text.resize(written);
    return bare_cr;
}

std::optional<std::uint32_t> blank_out_nuls(std::string& text) {
    const std::size_t first = text.find('\0');
    if (first == std::string::npos) {
        return std::nullopt;
    }
    const bool hides_text = text.find_first_not_of("\0\n\t \x1a"sv, first) != std::string::npos;
    if (!hides_text) {
        text.resize(first);
        return std::nullopt;
    }
    text.resize(text.find_last_not_of('\0') + 1);
    std::ranges::replace(text, '\0', ' ');
    return static_cast<std::uint32_t>(first);
}

}  // namespace

Source::Source(std::string name, std::string bytes) : name_(std::move(name)), text_(std::move(bytes)) {
    if (text_.size() > kMaxBytes) {
        throw std::length_error(name_ + " is larger than 2 GiB");
    }
    if (const auto encoding = detect_wide_encoding(text_)) {
        text_ = decode_wide(text_, *encoding);
        saved_form_.wide = true;
    }
    if (constexpr std::string_view kMark = "\xef\xbb\xbf"; text_.starts_with(kMark)) {
        text_.erase(0, kMark.size());
    }
    saved_form_.bare_cr = normalise_line_ends(text_);
    saved_form_.nul = blank_out_nuls(text_);

    line_starts_.push_back(0);
    for (std::size_t at = text_.find('\n'); at != std::string::npos; at = text_.find('\n', at + 1)) {
        line_starts_.push_back(static_cast<std::uint32_t>(at + 1));
    }
    ascii_ = is_ascii(text_);
}

std::size_t Source::line_index(std::size_t offset) const {
    return std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin() - 1;
}

Location Source::locate(std::size_t offset) const {
    offset = std::min(offset, text_.size());
    const std::size_t index = line_index(offset);
    const std::string_view before = text().substr(line_starts_[index], offset - line_starts_[index]);
    // Further along a line each byte counts as a character, so that a line with many faults is not read for each.
    constexpr std::size_t kLongestCounted = 16384;
    const std::string_view counted = before.substr(0, ascii_ ? 0 : kLongestCounted);
    const std::size_t characters = count_characters(counted) + before.size() - counted.size();
    return {static_cast<int>(index + 1), static_cast<int>(characters + 1)};
}

Span Source::line_at(std::size_t offset) const {
    const std::size_t index = line_index(offset);
    const std::size_t end = index + 1 < line_starts_.size() ? line_starts_[index + 1] - 1 : text_.size();
    return {line_starts_[index], static_cast<std::uint32_t>(end - line_starts_[index])};
}

}  // namespace decl
