#include "decl/source.hpp"

#include <algorithm>
#include <array>
#include <boost/endian/conversion.hpp>
#include <boost/locale/encoding_utf.hpp>
#include <cstring>
#include <stdexcept>
#include <utility>

#include "decl/text.hpp"

namespace decl {
namespace {

using namespace std::string_view_literals;

template <typename Unit, boost::endian::order Order>
std::string decode(std::string_view bytes) {
    std::vector<Unit> units(bytes.size() / sizeof(Unit));
    for (std::size_t i = 0; i < units.size(); ++i) {
        std::memcpy(&units[i], &bytes[i * sizeof(Unit)], sizeof(Unit));
        boost::endian::conditional_reverse_inplace<Order, boost::endian::order::native>(units[i]);
    }
    return boost::locale::conv::utf_to_utf<char>(units.data(), units.data() + units.size());
}

struct WideEncoding {
    std::string_view mark;
    std::string (*to_utf8)(std::string_view bytes);
};

// UTF-32LE's mark starts with UTF-16LE's, so it comes first.
constexpr std::array kWideEncodings{
    WideEncoding{"\xff\xfe\0\0"sv, decode<char32_t, boost::endian::order::little>},
    WideEncoding{"\0\0\xfe\xff"sv, decode<char32_t, boost::endian::order::big>},
    WideEncoding{"\xff\xfe", decode<char16_t, boost::endian::order::little>},
    WideEncoding{"\xfe\xff", decode<char16_t, boost::endian::order::big>},
};

/// Whether every other byte at the start is NUL.
bool lacks_its_mark(std::string_view bytes) {
    return bytes.size() >= 4 && ((bytes[0] == 0 && bytes[2] == 0) || (bytes[1] == 0 && bytes[3] == 0));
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
    const auto* encoding =
        std::ranges::find_if(kWideEncodings, [&](const WideEncoding& each) { return text_.starts_with(each.mark); });
    if (encoding != kWideEncodings.end()) {
        text_ = encoding->to_utf8(text().substr(encoding->mark.size()));
        saved_form_.wide = true;
    } else if (lacks_its_mark(text_)) {
        text_.clear();
        saved_form_.unmarked = true;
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
