#include "project/init/setup.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "decl/text.hpp"
#include "platform/system.hpp"

namespace bspc {
namespace {

decl::Library load_readable_declarations(const formats::GameFiles& game, const decl::Dialect& dialect) {
    decl::Diagnostics for_check_to_report;
    return formats::load_declarations(game, dialect, for_check_to_report);
}

}  // namespace

DeclaredGame::DeclaredGame(const formats::GameFiles& game, const decl::Dialect& dialect)
    : files(game), analysis(load_readable_declarations(game, dialect)) {}

std::vector<decl::Declaration> DeclaredGame::all(decl::DeclType type) const {
    std::vector<decl::Declaration> found;
    for (const decl::FileId file : analysis.files()) {
        std::ranges::copy_if(library.declarations(file), std::back_inserter(found),
                             [&](const decl::Declaration& each) { return each.type == type && each.loaded; });
    }
    std::ranges::sort(found, {}, &decl::Declaration::name);
    return found;
}

std::string one_line(std::string_view text) {
    std::string line;
    while (!text.empty()) {
        const char32_t c = decl::take_character(text);
        decl::append_utf8(line, c < ' ' || (c >= 0x7f && c <= 0x9f) || c == 0x2028 || c == 0x2029 ? ' ' : c);
    }
    return line;
}

std::string shell_word(std::string_view text) {
    constexpr std::string_view kPlain = "abcdefghijklmnopqrstuvwxyz0123456789_-./";
    if (decl::to_lower(text).find_first_not_of(kPlain) == std::string::npos) {
        return std::string(text);
    }
    if (platform::kIsWindows) {
        // No file's name has a quote there.
        return fmt::format("\"{}\"", text);
    }
    std::string word = "'";
    for (const char c : text) {
        word += c == '\'' ? std::string_view(R"('\'')") : std::string_view(&c, 1);
    }
    return word + "'";
}

std::string first_and_count(const std::vector<std::string>& names) {
    return fmt::format("'{}'{}", one_line(names.front()),
                       names.size() > 1 ? fmt::format(" and {} more", names.size() - 1) : "");
}

}  // namespace bspc
