#include "lsp/document.hpp"

#include <boost/locale/encoding_utf.hpp>

#include "decl/text.hpp"
#include "formats/files.hpp"

namespace bspc::lsp {
namespace {

/// Leaves the text as it is if Latin-1 cannot hold it.
std::string in_latin1(std::string text) {
    std::string bytes;
    for (std::string_view rest = text; !rest.empty();) {
        bytes += static_cast<char>(decl::take_character(rest));
    }
    return decl::to_utf8(bytes) == text ? std::move(bytes) : std::move(text);
}

std::string in_utf16(const std::string& text) {
    const std::u16string units = u"\ufeff" + boost::locale::conv::utf_to_utf<char16_t>(text);
    return {reinterpret_cast<const char*>(units.data()), units.size() * sizeof(char16_t)};
}

}  // namespace

bool Document::is_map() const {
    return decl::equals_ignoring_case(path.extension().string(), ".map");
}

void Document::look_at_file() {
    try {
        const decl::Source saved("", formats::is_stream(path) ? "" : formats::read_file(path));
        const bool is_utf8 = decl::is_ascii(saved.text()) || decl::to_utf8(saved.text()) == saved.text();
        saved_as = saved.saved_form().wide ? SavedAs::utf16 : (is_utf8 ? SavedAs::utf8 : SavedAs::latin1);
    } catch (const formats::FileError&) {
        // It has yet to be saved.
        saved_as = SavedAs::utf8;
    }
}

decl::Source Document::source(std::string name) const {
    std::string bytes = text.bytes();
    // A Source drops a byte order mark and takes CR CR LF for one line end, but the editor counts them all.
    if (constexpr std::string_view kMark = "\xef\xbb\xbf"; bytes.starts_with(kMark)) {
        bytes.replace(0, kMark.size(), " ");
    }
    for (std::size_t at = bytes.find("\r\r"); at != std::string::npos; at = bytes.find("\r\r", at + 1)) {
        bytes[at] = '\n';
    }
    if (saved_as == SavedAs::utf16) {
        bytes = in_utf16(bytes);
    } else if (saved_as == SavedAs::latin1) {
        bytes = in_latin1(std::move(bytes));
    }
    return {std::move(name), std::move(bytes)};
}

}  // namespace bspc::lsp
