#include "library/letter_case.hpp"

#include <fmt/core.h>

#include "decl/rules.hpp"
#include "decl/text.hpp"
#include "library/extension.hpp"

namespace decl {
namespace {

/// Separators do not count, since a name may have the other kind, or too many.
bool is_separator(char c) {
    return c == '/' || c == '\\' || c == '.' || c == ':';
}

std::string letters_of(std::string_view path) {
    std::string letters(path);
    std::erase_if(letters, is_separator);
    return letters;
}

/// Nothing if the difference is in a part that the engine adds, such as an extension.
std::optional<std::string> recased(std::string_view written, const std::string& wanted, const std::string& spelling) {
    std::size_t at = wanted.find(letters_of(split_extension(written).first));
    if (at == std::string::npos || wanted.size() != spelling.size()) {
        return std::nullopt;
    }
    // If another extension was tried, the one that is written stays as it is.
    const bool is_whole = wanted.substr(at).starts_with(letters_of(written));
    const std::size_t length = is_whole ? written.size() : split_extension(written).first.size();
    std::string result(written);
    std::string then_wanted = wanted;
    for (std::size_t i = 0; i < length; ++i) {
        if (!is_separator(result[i])) {
            result[i] = then_wanted[at] = spelling[at];
            ++at;
        }
    }
    return then_wanted == spelling ? std::optional(result) : std::nullopt;
}

}  // namespace

std::optional<BrokenReference> check_letter_case(std::string_view written, std::string_view wanted,
                                                 std::string_view spelling) {
    if (wanted == spelling || letters_of(wanted) == letters_of(spelling)) {
        return std::nullopt;
    }
    return BrokenReference{
        &rules::kFileCase,
        fmt::format("'{}' is spelt '{}' on disk, which matters on Linux; use lower case for both", wanted, spelling),
        recased(written, letters_of(wanted), letters_of(spelling)), true};
}

}  // namespace decl
