#include "project/words.hpp"

#include <algorithm>

namespace bspc {

std::vector<std::string_view> words_of(std::string_view text) {
    constexpr std::string_view kSeparators = " \t\r\n{}()[],;=\"";
    std::vector<std::string_view> words;
    const auto take = [&](std::size_t count) {
        const std::string_view taken = text.substr(0, count);
        text.remove_prefix(taken.size());
        return taken;
    };
    while (!text.empty()) {
        if (text.starts_with("//")) {
            take(text.find('\n'));
        } else if (text.starts_with("/*")) {
            take(text.find("*/", 2));
            take(2);
        } else if (text.starts_with('"')) {
            take(1);
            const std::string_view quoted = words.emplace_back(take(text.find_first_of("\"\n")));
            // It may be a command, such as "play click".
            for (std::size_t start = quoted.find(' ') == std::string_view::npos ? quoted.size() : 0;
                 start < quoted.size();) {
                const std::size_t end = std::min(quoted.find_first_of(kSeparators, start), quoted.size());
                if (end > start) {
                    words.push_back(quoted.substr(start, end - start));
                }
                start = end + 1;
            }
            take(1);
        } else if (const std::string_view word = text.substr(0, text.find_first_of(kSeparators)); !word.empty()) {
            words.push_back(take(std::min({word.size(), word.find("//"), word.find("/*")})));
        } else {
            take(1);
        }
    }
    return words;
}

std::string stem_of(std::string_view path) {
    const std::size_t dot = path.find_last_of("./\\");
    return std::string(dot != std::string_view::npos && path[dot] == '.' ? path.substr(0, dot) : path);
}

}  // namespace bspc
