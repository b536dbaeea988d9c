#include "project/configuration.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "decl/text.hpp"
#include "formats/files.hpp"
#include "project/rules.hpp"

namespace bspc {
namespace {

namespace fs = std::filesystem;

/// What an option's value is to a bspc.cfg.
enum class Role : std::uint8_t {
    word,
    free_text,
    input,          ///< A path that is read.
    output_file,    ///< It must be in the file's own game folder.
    output_folder,  ///< It may be anywhere, since only compiled maps go there.
    cache,          ///< Ignored: a cache that came with the game could hold forged entries.
    /// Refused: a change that is being checked could otherwise excuse its own faults, or reach out of the game.
    command_line_only,
};

Role role_of(std::string_view option) {
    using enum Role;
    using Row = std::pair<std::string_view, Role>;
    constexpr std::array kRoles{Row{"revision", free_text},
                                Row{"game", input},
                                Row{"baseline", input},
                                Row{"keep", input},
                                Row{"skip-maps", input},
                                Row{"output", output_file},
                                Row{"report", output_file},
                                Row{"overview", output_file},
                                Row{"depfile", output_file},
                                Row{"out-dir", output_folder},
                                Row{"cache-dir", cache},
                                Row{"write-baseline", command_line_only},
                                Row{"fix", command_line_only},
                                Row{"trenchbroom", command_line_only},
                                Row{"netradiant", command_line_only},
                                Row{"ci", command_line_only},
                                Row{"follow-links", command_line_only}};
    const auto* row = std::ranges::find(kRoles, option, &Row::first);
    return row != kRoles.end() ? row->second : word;
}

/// No-break spaces arrive with text that is pasted from a web page.
std::string with_plain_spaces(std::string_view text) {
    std::string plain;
    while (!text.empty()) {
        const std::string_view before = text;
        const bool is_no_break = decl::take_character(text) == U'\u00a0';
        plain += is_no_break ? " " : before.substr(0, before.size() - text.size());
    }
    return plain;
}

/// Takes off the quotes and the comment. In a path or a label, a `#` starts a comment only after a space.
std::string bare_value(std::string_view text, Role role, const std::string& origin) {
    if (const std::string_view value = decl::trimmed(text); value.starts_with('"') || value.starts_with('\'')) {
        const std::size_t end = value.find(value.front(), 1);
        const std::string_view rest = end != std::string_view::npos ? decl::trimmed(value.substr(end + 1)) : value;
        if (rest.empty() || rest.starts_with('#')) {
            return std::string(value.substr(1, end - 1));
        }
    }
    const std::size_t comment = role == Role::word ? text.find('#') : std::min(text.find(" #"), text.find("\t#"));
    const std::string_view value = decl::trimmed(text.substr(0, comment));
    // `build #2` and `#old` are more likely folders than comments.
    if (role != Role::word && comment != std::string_view::npos && comment + 2 < text.size() &&
        (value.empty() ? text[comment + 2] != ' ' : std::isdigit(static_cast<unsigned char>(text[comment + 2])) != 0)) {
        throw UsageError(origin +
                         "this '#' may start a comment or be part of the value; put a space after it, or "
                         "put the value in quotes");
    }
    return std::string(value);
}

std::string flag_value(const std::string& value, const std::string& origin) {
    const std::string word = decl::to_lower(value);
    if (word == "true" || word == "yes" || word == "on" || word == "1") {
        return "true";
    }
    if (word == "false" || word == "no" || word == "off" || word == "0") {
        return "false";
    }
    throw UsageError(fmt::format("{}expected true or false, found '{}'", origin, value));
}

fs::path path_value(std::string value, const fs::path& folder, const std::string& origin) {
    std::ranges::replace(value, '\\', '/');
    const bool has_drive = value.size() > 1 && value[1] == ':' && !fs::path(value).has_root_name();
    if (value.starts_with('$') || value.starts_with('%') || has_drive ||
        (value.starts_with('~') && value != "~" && !value.starts_with("~/"))) {
        throw UsageError(
            fmt::format("{}'{}' starts with a variable, a user or a drive, which bspc.cfg cannot name; "
                        "write the path out, or put './' before it to mean a folder of that name",
                        origin, value));
    }
    fs::path path = (folder / (value.empty() ? "." : typed_path(value))).lexically_normal();
    if (formats::is_stream(path)) {
        throw UsageError(
            fmt::format("{}'{}' is a device or a pipe, which only the command line can name", origin, value));
    }
    return path;
}

/// A file in `.git` could make Git run a program.
bool is_outside_the_game(const fs::path& output, const fs::path& folder) {
    const fs::path place = formats::identity_of(output.parent_path()) / output.filename();
    const fs::path root = formats::identity_of(folder);
    return !formats::is_inside(place, root) ||
           std::ranges::any_of(place.lexically_relative(root),
                               [](const fs::path& part) { return decl::equals_ignoring_case(part.string(), ".git"); });
}

}  // namespace

Configuration::Configuration(const decl::Source& source, bool is_in_archive)
    : folder_(fs::path(source.name()).parent_path()), is_in_archive_(is_in_archive) {
    for (decl::Span line; line.offset < source.text().size(); line.offset = line.end() + 1) {
        line = source.line_at(line.offset);
        read_line(decl::trimmed(with_plain_spaces(source.text(line))), source, line);
    }
}

void Configuration::read_line(std::string_view line, const decl::Source& source, decl::Span span) {
    if (line.empty() || line.starts_with('#')) {
        return;
    }
    const std::string origin = fmt::format("{}:{}: ", source.name(), source.locate(span.offset).line);
    const std::size_t equals = line.find_first_of("=#");
    if (equals == std::string_view::npos || line[equals] != '=') {
        throw UsageError(origin + "expected 'option = value', or a comment after '#'");
    }
    const std::string_view written = decl::trimmed(line.substr(0, equals));
    const std::string name = decl::to_lower(written);
    const std::vector<options::Description> known(all_options().begin(), all_options().end());
    const auto option = std::ranges::find(known, name, &options::Description::name);
    if (option == known.end()) {
        throw UsageError(fmt::format("{}unknown option '{}'{}", origin, written, options::suggest(written, known, "")));
    }
    const Role role = role_of(name);
    if (role == Role::command_line_only) {
        throw UsageError(origin + name + " is only for the command line");
    }
    if (role == Role::cache || (is_in_archive_ && (role == Role::output_file || role == Role::output_folder))) {
        ignored_lines_.add(
            kSettingIgnored, source, span,
            fmt::format("this line is ignored, since a bspc.cfg {}; give --{} on the command line",
                        role == Role::cache ? "cannot choose the cache" : "in an archive cannot name outputs", name));
        return;
    }
    std::string value = bare_value(line.substr(equals + 1), role, origin);
    if (option->value_name.empty()) {
        value = flag_value(value, origin);
    } else if (role != Role::word && role != Role::free_text) {
        const fs::path path = path_value(value, folder_, origin);
        value = (path.string().starts_with('~') ? "." / path : path).string();
    }
    if (name == "game") {
        base_games_.emplace_back(value);
    } else {
        assignments_.push_back({name, value, origin});
    }
}

void Configuration::apply_to(Settings& settings) const {
    for (const options::Assignment& each : assignments_) {
        settings.assign(each);
        // A folder's own name does not end in a slash, but the outputs go inside it.
        std::error_code ignored;
        const fs::path output =
            fs::is_directory(each.value, ignored) ? fs::path(each.value) / "" : fs::path(each.value);
        if (role_of(each.name) == Role::output_file && is_outside_the_game(output, folder_)) {
            settings.barred_outputs[each.name] = fmt::format(
                "{0}'{1}' is not among this game's files, so bspc.cfg cannot have it written; give --{2} on the "
                "command line{3}",
                each.origin, each.value, each.name, each.name == "output" ? ", or set out-dir" : "");
        }
    }
    settings.ignored_lines.append(ignored_lines_);
}

}  // namespace bspc
