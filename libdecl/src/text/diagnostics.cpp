#include "decl/diagnostics.hpp"

#include <algorithm>
#include <utility>

#include "decl/text.hpp"

namespace decl {
namespace {

/// Bytes of a line kept on each side of a fault, so that a file on one line is not copied once per fault.
constexpr std::size_t kContextBytes = 200;

/// Moves an offset back to the start of a UTF-8 sequence.
std::size_t character_start(std::string_view text, std::size_t offset) {
    for (int steps = 0; steps < 3 && offset > 0 && offset < text.size() && (text[offset] & 0xc0) == 0x80; ++steps) {
        --offset;
    }
    return offset;
}

}  // namespace

std::string_view to_string(Severity severity) {
    constexpr std::array<std::string_view, 3> kNames{"note", "warning", "error"};
    return kNames[static_cast<std::size_t>(severity)];
}

Edit edit_at(const Source& source, Span span, std::string text) {
    return {source.locate(span.offset), source.locate(span.end()), std::move(text)};
}

Diagnostic& Diagnostics::add(Diagnostic diagnostic) {
    return list_.emplace_back(std::move(diagnostic));
}

Diagnostic& Diagnostics::add(const Rule& rule, std::string file, std::string message) {
    return add({.severity = rule.severity,
                .rule = std::string(rule.name),
                .message = std::move(message),
                .file = std::move(file)});
}

Diagnostic& Diagnostics::add(const Rule& rule, const Source& source, Span span, std::string message) {
    const Location location = source.locate(span.offset);
    const Span line_span = source.line_at(span.offset);
    const std::string_view line = source.text(line_span);
    const std::size_t start = std::min<std::size_t>(span.offset - line_span.offset, line.size());
    const std::size_t first = character_start(line, start - std::min(start, kContextBytes));
    const std::size_t last = character_start(line, std::min(start + kContextBytes, line.size()));
    const std::size_t marked = std::min<std::size_t>(span.length, last - start);

    Diagnostic& diagnostic = add(rule, source.name(), std::move(message));
    diagnostic.line = location.line;
    diagnostic.column = location.column;
    diagnostic.length = static_cast<int>(count_characters(line.substr(start, marked)));
    diagnostic.source_line = line.substr(first, last - first);
    diagnostic.source_column = location.column - static_cast<int>(count_characters(line.substr(first, start - first)));
    return diagnostic;
}

void Diagnostics::append(const Diagnostics& other) {
    list_.insert(list_.end(), other.list_.begin(), other.list_.end());
}

void Diagnostics::sort_by_place() {
    const auto place = [](const Diagnostic& each) { return std::pair(each.line, each.column); };
    if (!std::ranges::is_sorted(list_, {}, place)) {
        std::ranges::stable_sort(list_, {}, place);
    }
}

std::vector<Diagnostic> Diagnostics::take() {
    return std::exchange(list_, {});
}

std::size_t Diagnostics::count(Severity severity) const {
    return std::ranges::count(list_, severity, &Diagnostic::severity);
}

}  // namespace decl
