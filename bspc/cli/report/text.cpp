// The formats that are lines of text.

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

#include "cli/report/formats.hpp"
#include "cli/report/repeats.hpp"
#include "decl/text.hpp"
#include "project/relative_paths.hpp"

namespace bspc::cli {
namespace {

constexpr std::size_t kTabWidth = 4;

/// Standard error has no buffer of its own, so text is handed over in pieces of this many bytes.
constexpr std::size_t kPieceBytes = 1 << 16;

bool is_plain(char c) {
    return c >= ' ' && c <= '~';
}

/// Control codes, and the characters that reorder or break a line.
bool steers_display(char32_t c) {
    return c < ' ' || (c >= 0x7f && c <= 0x9f) || (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
}

/// Appends the first character of the text, and returns how many columns it takes.
std::size_t append_character(std::string& out, std::string_view& text) {
    const char32_t c = decl::take_character(text);
    if (!steers_display(c)) {
        decl::append_utf8(out, c);
        return 1;
    }
    const std::string spelt =
        c <= 0xff ? fmt::format("\\x{:02x}", std::uint32_t{c}) : fmt::format("\\u{:04x}", std::uint32_t{c});
    out += spelt;
    return spelt.size();
}

std::string_view take_plain(std::string_view& text, std::size_t most) {
    const std::string_view start = text.substr(0, most);
    const std::string_view plain(start.begin(), std::ranges::find_if_not(start, [](char c) { return is_plain(c); }));
    text.remove_prefix(plain.size());
    return plain;
}

void append_printable(std::string& out, std::string_view text) {
    for (out += take_plain(text, text.size()); !text.empty(); out += take_plain(text, text.size())) {
        append_character(out, text);
    }
}

/// Appends up to `count` characters of a source line, starting at this column. Returns the column after them.
std::size_t append_source(std::string& out, std::string_view& text, std::size_t count, std::size_t column) {
    while (count > 0 && !text.empty()) {
        const std::string_view plain = take_plain(text, count);
        out += plain;
        column += plain.size();
        count -= std::max<std::size_t>(plain.size(), 1);
        if (plain.empty() && text.front() == '\t') {
            const std::size_t spaces = kTabWidth - column % kTabWidth;
            out.append(spaces, ' ');
            column += spaces;
            text.remove_prefix(1);
        } else if (plain.empty()) {
            column += append_character(out, text);
        }
    }
    return column;
}

void append_excerpt(std::string& out, const decl::Diagnostic& diagnostic) {
    constexpr std::size_t kGutter = 5;
    const fmt::format_int line(diagnostic.line);
    const std::size_t gutter = std::max(kGutter, line.size());
    const std::string_view cut = diagnostic.source_column > 1 ? "..." : "";
    out.append(gutter - line.size(), ' ').append(line.data(), line.size()).append(" | ").append(cut);

    std::string_view text = diagnostic.source_line;
    const std::size_t first =
        append_source(out, text, std::max(diagnostic.column - diagnostic.source_column, 0), cut.size());
    const std::size_t last = append_source(out, text, diagnostic.length, first);
    append_source(out, text, text.size(), last);
    out.append(1, '\n').append(gutter, ' ').append(" | ").append(first, ' ').append(1, '^');
    out.append(last > first ? last - first - 1 : 0, '~').append(1, '\n');
}

std::string whereabouts(const decl::Diagnostic& diagnostic) {
    std::string text;
    if (diagnostic.entity) {
        text += fmt::format(", entity {}", *diagnostic.entity);
    }
    if (diagnostic.primitive) {
        text += fmt::format(", primitive {}", *diagnostic.primitive);
    }
    if (const auto& at = diagnostic.position) {
        text += fmt::format(", at {:g} {:g} {:g}", (*at)[0], (*at)[1], (*at)[2]);
    }
    return text.empty() ? text : " (" + text.substr(2) + ")";
}

std::string escape_for_workflow(std::string_view text, std::string_view special) {
    std::string out;
    while (!text.empty()) {
        if (special.find(text.front()) != std::string_view::npos) {
            out += fmt::format("%{:02X}", static_cast<int>(text.front()));
            text.remove_prefix(1);
        } else {
            append_character(out, text);
        }
    }
    return out;
}

}  // namespace

std::string printable(std::string_view text) {
    std::string out;
    append_printable(out, text);
    return out;
}

std::string full_message(const decl::Diagnostic& diagnostic) {
    return diagnostic.message + whereabouts(diagnostic);
}

void print_text(std::span<const decl::Diagnostic> diagnostics, decl::Severity lowest, std::ostream& stream) {
    std::string out;
    for (const decl::Diagnostic& diagnostic : diagnostics) {
        if (diagnostic.severity < lowest) {
            continue;
        }
        append_printable(out, diagnostic.file.empty() ? std::string_view("bspc") : diagnostic.file);
        for (const int number : {diagnostic.line, diagnostic.column}) {
            if (number > 0) {
                out.append(1, ':').append(fmt::format_int(number).c_str());
            }
        }
        out.append(": ").append(to_string(diagnostic.severity)).append(": ");
        append_printable(out, diagnostic.message);
        out.append(whereabouts(diagnostic)).append(" [").append(diagnostic.rule).append("]\n");
        if (!diagnostic.source_line.empty()) {
            append_excerpt(out, diagnostic);
        }
        if (out.size() > kPieceBytes) {
            stream << out;
            out.clear();
        }
    }
    stream << out;
}

void print_github(std::span<const decl::Diagnostic> diagnostics, std::ostream& stream) {
    RelativePaths relative = RelativePaths::in_repository();
    for (const decl::Diagnostic& diagnostic : diagnostics) {
        std::string properties;
        if (!diagnostic.file.empty()) {
            properties += fmt::format("file={},", escape_for_workflow(relative(diagnostic), "%\r\n:,"));
        }
        if (diagnostic.line > 0) {
            properties += fmt::format("line={},col={},", diagnostic.line, std::max(diagnostic.column, 1));
        }
        stream << fmt::format("::{} {}title={}::{}\n",
                              diagnostic.severity == decl::Severity::note ? "notice" : to_string(diagnostic.severity),
                              properties, diagnostic.rule, escape_for_workflow(full_message(diagnostic), "%\r\n"));
    }
}

void print_report(const Report& report, const Settings& settings, const std::string& summary,
                  const std::string& subject, std::ostream& stream) {
    const std::span<const decl::Diagnostic> all = report.diagnostics();
    switch (settings.format) {
        case Format::json:
            return print_json(all, stream);
        case Format::sarif:
            return print_sarif(all, subject, stream);
        case Format::github:
            return print_github(all, stream);
        case Format::text:
            print_text(with_errors_last(settings.all_faults ? std::vector(all.begin(), all.end()) : group_repeats(all)),
                       settings.quiet ? decl::Severity::error : decl::Severity::note, stream);
    }
    if (!settings.quiet && !summary.empty()) {
        std::error_code ignored;
        const auto is_mendable = [&](const decl::Diagnostic& each) {
            return !each.fixes.empty() && each.fixes[0].certain &&
                   is_regular_file(std::filesystem::path(each.file), ignored);
        };
        if (const auto mendable = std::ranges::count_if(all, is_mendable); mendable > 0 && !settings.fix) {
            stream << fmt::format("'bspc check --fix' can mend {} of these.\n", mendable);
        }
        const std::size_t known = report.count_in_baseline();
        const auto dialects = report.dialects().empty() ? std::set{settings.dialect->name} : report.dialects();
        stream << fmt::format(
            "{}: {}, {}{}{}.\n", summary, decl::counted(report.count(decl::Severity::error), "error"),
            decl::counted(report.count(decl::Severity::warning), "warning"),
            known > 0 ? fmt::format("; {} in the baseline", decl::counted(known, "fault")) : "",
            settings.game_folders.empty() ? "" : fmt::format(" ({} dialect)", fmt::join(dialects, " and ")));
    }
}

}  // namespace bspc::cli
