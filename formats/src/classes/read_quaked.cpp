#include <algorithm>

#include "decl/text.hpp"
#include "readers.hpp"

namespace formats {

void read_quaked(const decl::Source& file, const ClassSink& sink) {
    constexpr std::string_view kStart = "/*QUAKED";
    const std::string_view text = file.text();
    const auto span_of = [&](std::size_t start, std::size_t end) {
        return decl::Span{static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(end - start)};
    };
    for (std::size_t start = text.find(kStart); start != std::string_view::npos;) {
        // Editors start a class at each mark, even inside the comment of the last.
        const std::size_t next = text.find(kStart, start + 1);
        const std::string_view block = text.substr(0, std::min(next, text.size()));
        const std::size_t first = std::min(block.find_first_not_of(" \t", start + kStart.size()), block.size());
        const std::size_t last = std::min(block.find_first_of(" \t\n(*", first), block.size());
        const std::size_t end = std::min(block.find("*/", last), block.size());
        const std::size_t prose = std::min(block.find('\n', last), end);
        const bool goes_on = first == last
                                 ? sink.report(span_of(start, start + kStart.size()), "expected a class after QUAKED")
                                 : sink.add({.name = std::string(block.substr(first, last - first)),
                                             .description = std::string(block.substr(prose, end - prose))},
                                            span_of(first, last));
        start = goes_on ? next : std::string_view::npos;
    }
}

}  // namespace formats
