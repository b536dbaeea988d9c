// How a std::filesystem::path turns into a std::string and back. The rest of the code takes it that both directions
// keep every byte, and that folders are joined with '/'. On Windows, libstdc++ 12 reads a string as Latin-1 but writes
// it as UTF-8, later versions throw at a name that is not UTF-8, and all of them join with '\'.
//
// So the linker sends libstdc++'s conversions here: see CMakeLists.txt.

#include <algorithm>
#include <boost/locale/utf.hpp>
#include <iterator>
#include <locale>

#include "win32.hpp"

namespace platform {
namespace {

namespace utf = boost::locale::utf;

/// A byte that is not UTF-8 stands as this plus its value. That is half a surrogate pair, so no text has it.
constexpr wchar_t kEscapedByte = 0xdc00;

template <class Unit>
std::codecvt_base::result deliver(const std::basic_string<Unit>& text, Unit* to, Unit* to_end, Unit*& to_next) {
    // A path's conversion has room for several units for each that it is given.
    if (std::ssize(text) > to_end - to) {
        return std::codecvt_base::error;
    }
    to_next = std::ranges::copy(text, to).out;
    return std::codecvt_base::ok;
}

}  // namespace

std::wstring to_wide(std::string_view text) {
    std::wstring wide;
    for (const char* next = text.begin(); next != text.end();) {
        const char* start = next;
        const utf::code_point point = utf::utf_traits<char>::decode(next, text.end());
        if (utf::is_valid_codepoint(point)) {
            utf::utf_traits<wchar_t>::encode(point, std::back_inserter(wide));
        } else {
            wide += static_cast<wchar_t>(kEscapedByte + static_cast<unsigned char>(*start));
            next = start + 1;
        }
    }
    return wide;
}

std::string to_narrow(std::wstring_view text) {
    std::string narrow;
    for (const wchar_t* next = text.begin(); next != text.end();) {
        const wchar_t* start = next;
        const utf::code_point point = utf::utf_traits<wchar_t>::decode(next, text.end());
        if (utf::is_valid_codepoint(point)) {
            utf::utf_traits<char>::encode(point, std::back_inserter(narrow));
        } else {
            const bool is_byte = *start >= kEscapedByte + 0x80 && *start <= kEscapedByte + 0xff;
            narrow += is_byte ? static_cast<char>(*start - kEscapedByte) : '?';
            next = start + 1;
        }
    }
    return narrow;
}

extern "C" {

std::codecvt_base::result bspc_text_to_path(const void* /*facet*/, std::mbstate_t& /*state*/, const char* from,
                                            const char* from_end, const char*& from_next, wchar_t* to, wchar_t* to_end,
                                            wchar_t*& to_next) {
    from_next = from_end;
    return deliver(to_wide({from, from_end}), to, to_end, to_next);
}

std::codecvt_base::result bspc_path_to_text(const void* /*facet*/, std::mbstate_t& /*state*/, const wchar_t* from,
                                            const wchar_t* from_end, const wchar_t*& from_next, char* to, char* to_end,
                                            char*& to_next) {
    from_next = from_end;
    std::string text = to_narrow({from, from_end});
    std::ranges::replace(text, '\\', '/');
    return deliver(text, to, to_end, to_next);
}

[[gnu::alias("bspc_text_to_path")]] decltype(bspc_text_to_path) __wrap__ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_;
[[gnu::alias("bspc_text_to_path")]] decltype(bspc_text_to_path)
    __wrap__ZNKSt25__codecvt_utf8_utf16_baseIwE5do_inERiPKcS3_RS3_PwS5_RS5_;
[[gnu::alias("bspc_path_to_text")]] decltype(bspc_path_to_text)
    __wrap__ZNKSt25__codecvt_utf8_utf16_baseIwE6do_outERiPKwS3_RS3_PcS5_RS5_;
}

}  // namespace platform
