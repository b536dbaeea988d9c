// Windows has no fnmatch(), and a keep-list must mean the same on every system.

#include "project/shell_pattern.hpp"

#include <algorithm>
#include <array>
#include <locale>
#include <utility>

#include "decl/text.hpp"

namespace bspc {
namespace {

bool is_of_class(char c, std::string_view name) {
    using Base = std::ctype_base;
    constexpr std::array<std::pair<std::string_view, Base::mask>, 12> kClasses{{{"alnum", Base::alnum},
                                                                                {"alpha", Base::alpha},
                                                                                {"blank", Base::blank},
                                                                                {"cntrl", Base::cntrl},
                                                                                {"digit", Base::digit},
                                                                                {"graph", Base::graph},
                                                                                {"lower", Base::lower},
                                                                                {"print", Base::print},
                                                                                {"punct", Base::punct},
                                                                                {"space", Base::space},
                                                                                {"upper", Base::upper},
                                                                                {"xdigit", Base::xdigit}}};
    return std::ranges::any_of(kClasses, [&](const auto& row) {
        return row.first == name && std::use_facet<std::ctype<char>>(std::locale::classic()).is(row.second, c);
    });
}

/// Takes from the pattern what stands for one character, and returns whether `c` is such a character.
bool take_match(std::string_view& pattern, char c) {
    const auto folded = [](char each) { return static_cast<unsigned char>(decl::to_lower(each)); };
    if (pattern.starts_with('[')) {
        const bool is_negated = pattern.starts_with("[!") || pattern.starts_with("[^");
        std::string_view set = pattern.substr(is_negated ? 2 : 1);
        bool is_in_set = false;
        for (bool is_first = true; !set.empty() && (is_first || set[0] != ']'); is_first = false) {
            if (const std::size_t end = set.find(":]", 2); set.starts_with("[:") && end != std::string_view::npos) {
                is_in_set = is_in_set || is_of_class(c, set.substr(2, end - 2));
                set.remove_prefix(end + 2);
                continue;
            }
            const std::size_t last = set.size() > 2 && set[1] == '-' && set[2] != ']' ? 2 : 0;
            is_in_set = is_in_set || (folded(set[0]) <= folded(c) && folded(c) <= folded(set[last]));
            set.remove_prefix(last + 1);
        }
        // A bracket that is never closed stands for itself.
        if (!set.empty()) {
            pattern = set.substr(1);
            return is_in_set != is_negated;
        }
    }
    const char wanted = pattern[0];
    pattern.remove_prefix(1);
    return wanted == '?' || folded(wanted) == folded(c);
}

}  // namespace

bool matches_shell_pattern(std::string_view name, std::string_view pattern) {
    // Only the last star need ever take more, so the time is at most the product of the lengths.
    bool has_star = false;
    std::string_view after_star;
    std::size_t taken_by_star = 0;
    for (std::size_t i = 0; i < name.size();) {
        if (pattern.starts_with('*')) {
            pattern.remove_prefix(1);
            has_star = true;
            after_star = pattern;
            taken_by_star = i;
        } else if (!pattern.empty() && take_match(pattern, name[i])) {
            ++i;
        } else if (has_star) {
            pattern = after_star;
            i = ++taken_by_star;
        } else {
            return false;
        }
    }
    return pattern.find_first_not_of('*') == std::string_view::npos;
}

}  // namespace bspc
