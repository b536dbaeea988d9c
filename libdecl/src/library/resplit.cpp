// Splits again only the part of a file that an edit can have changed: a window that holds the edit and every fault
// between declarations, and that starts and ends where a faultless declaration does. Outside it, both our splitter and
// the engine's do what they did before.

#include <algorithm>
#include <utility>

#include "library/splitter.hpp"

namespace decl {
namespace {

/// A slip between declarations costs the engine the one after it, so a window takes in this many more on each side.
constexpr std::size_t kMargin = 2;

/// The part of the old text that differs from the new one.
Span changed_part(std::string_view before, std::string_view after) {
    // In blocks, since comparing those is many times faster than comparing their bytes.
    constexpr std::size_t kBlock = 64;
    const std::size_t shorter = std::min(before.size(), after.size());
    std::size_t head = 0;
    while (head + kBlock <= shorter && before.substr(head, kBlock) == after.substr(head, kBlock)) {
        head += kBlock;
    }
    std::size_t tail = 0;
    while (head + tail + kBlock <= shorter &&
           before.substr(before.size() - tail - kBlock, kBlock) == after.substr(after.size() - tail - kBlock, kBlock)) {
        tail += kBlock;
    }
    return {static_cast<std::uint32_t>(head), static_cast<std::uint32_t>(before.size() - tail - head)};
}

/// The old entries from `first` up to, but not including, `last`.
struct Window {
    std::size_t first;
    std::size_t last;
};

Window window_for(const File& file, const Source& edited, const Dialect& dialect) {
    const std::vector<Entry>& entries = file.entries;
    // A quote in these may be closed anywhere further on.
    if (file.default_type == DeclType::xdata ||
        (file.default_type == DeclType::entity_def && dialect.syntax == Syntax::id_tech3)) {
        return {0, entries.size()};
    }
    const Span changed = changed_part(file.source.text(), edited.text());
    int first_line = file.source.locate(changed.offset).line;
    int last_line = file.source.locate(changed.end()).line;
    const auto take_in = [&](int line) {
        first_line = std::min(first_line, line);
        last_line = std::max(last_line, line);
    };
    for (const Diagnostic& fault : file.faults.list()) {
        take_in(fault.line);
    }
    for (const Entry& entry : entries) {
        if (entry.fault) {
            take_in(entry.name_line);
        }
    }
    const std::size_t first = std::ranges::lower_bound(entries, first_line, {}, &Entry::name_line) - entries.begin();
    const std::size_t last = std::ranges::upper_bound(entries, last_line, {}, &Entry::name_line) - entries.begin();
    return {first - std::min(first, kMargin),
            file.unbalanced ? entries.size() : std::min(last + kMargin, entries.size())};
}

bool ends_cleanly(const File& file, std::uint32_t end) {
    const Entry* last = file.entries.empty() ? nullptr : &file.entries.back();
    return !file.unbalanced && last != nullptr && last->body.end() == end && !last->fault && !last->from_guide;
}

int count_lines(const Source& source) {
    return source.locate(source.text().size()).line;
}

}  // namespace

Splice resplit_file(File& file, Source source, const Dialect& dialect, Usage& usage) {
    Window window = window_for(file, source, dialect);
    // Offsets wrap round, so this also serves where the text has shrunk.
    const auto added_bytes = static_cast<std::uint32_t>(source.text().size() - file.source.text().size());
    Splice splice{.first = window.first, .added_lines = count_lines(source) - count_lines(file.source)};
    usage.bytes += source.text().size() - file.source.text().size();
    usage.lines += splice.added_lines;
    usage.declarations -= window.last - window.first;
    usage.faults -= file.faults.list().size();

    std::vector<Entry> entries = std::move(file.entries);
    file.source = std::move(source);
    const std::uint32_t start = window.first == 0 ? 0 : entries[window.first - 1].body.end();
    const auto split_up_to = [&](std::uint32_t end) {
        file.entries.clear();
        file.faults = {};
        split_part(file, {start, end - start}, dialect, usage);
        return ends_cleanly(file, end);
    };
    if (window.last == entries.size() || !split_up_to(entries[window.last - 1].body.end() + added_bytes)) {
        usage.declarations -= entries.size() - std::exchange(window.last, entries.size());
        split_up_to(static_cast<std::uint32_t>(file.source.text().size()));
    }
    splice.added = file.entries.size();
    usage.declarations += splice.added;
    usage.faults += file.faults.list().size();

    for (Entry& entry : std::span(entries).subspan(window.last)) {
        entry.name_span.offset += added_bytes;
        entry.body.offset += added_bytes;
        entry.name_line += splice.added_lines;
        entry.body_line += splice.added_lines;
    }
    const auto first = entries.begin() + static_cast<std::ptrdiff_t>(window.first);
    const auto last = entries.begin() + static_cast<std::ptrdiff_t>(window.last);
    splice.removed.assign(std::make_move_iterator(first), std::make_move_iterator(last));
    entries.insert(entries.erase(first, last), std::make_move_iterator(file.entries.begin()),
                   std::make_move_iterator(file.entries.end()));
    file.entries = std::move(entries);
    return splice;
}

}  // namespace decl
