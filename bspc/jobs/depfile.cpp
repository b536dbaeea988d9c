#include "jobs/depfile.hpp"

#include <algorithm>

#include "platform/files.hpp"
#include "project/rules.hpp"

namespace bspc {
namespace {

namespace fs = std::filesystem;

/// Make takes these for syntax, and no escape means the same to both Make and Ninja.
constexpr std::string_view kMakeSyntax = "\t\n\r|;=%\\";
constexpr std::string_view kMakeWildcards = "*?[";

bool can_be_named(const std::string& path) {
    // `a(b)` is a member of an archive.
    return path.find_first_of(kMakeSyntax) == std::string::npos && !path.starts_with('~') && !path.ends_with(')');
}

std::string escaped(const std::string& path) {
    // Make and Ninja know the colon of a drive.
    std::string text = fs::path(path).root_name().string();
    for (const char c : path.substr(text.size())) {
        if (c == ' ' || c == '#' || c == ':') {
            text += '\\';
        } else if (c == '$') {
            text += '$';
        }
        text += c;
    }
    return text;
}

}  // namespace

void Depfile::add(std::vector<fs::path> outputs, std::set<fs::path> inputs) {
    // A rule needs a target, and a map with no AI has no .aas.
    if (outputs.empty()) {
        outputs.push_back(path_);
    }
    rules_.push_back({std::move(outputs), std::move(inputs)});
}

decl::Diagnostics Depfile::write(bool has_failed) const {
    // A file that never exists, so that what depends on it is always out of date.
    constexpr std::string_view kAlways = ".bspc-always";
    decl::Diagnostics notes;
    std::string text;
    std::set<std::string> all;
    for (const Rule& rule : rules_) {
        for (const fs::path& output : rule.outputs) {
            if (!can_be_named(output.string())) {
                throw formats::FileError(output,
                                         "a depfile cannot name this file; take the tab, line end, backslash, "
                                         "'|', ';', '=' or '%' out of its path");
            }
            text += (&output == &rule.outputs.front() ? "" : " ") + escaped(output.string());
        }
        text += ':';
        for (const fs::path& input : rule.inputs) {
            std::string name = input.lexically_normal().string();
            if (!can_be_named(name) || name.find_first_of(kMakeWildcards) != std::string::npos) {
                if (notes.empty()) {
                    notes.add(kAlwaysRebuilt, name,
                              "Make would misread this name, so the depfile has bspc run in every build instead");
                }
                name = kAlways;
            }
            text += " \\\n  " + *all.insert(escaped(name)).first;
        }
        // A failed compile may have stopped before it read all that it depends on.
        if (has_failed) {
            text += " \\\n  " + *all.emplace(kAlways).first;
        }
        text += '\n';
    }
    // Without a rule of its own, an input that has been removed would stop Make.
    for (const std::string& input : all) {
        text += input + ":\n";
    }
    // Writing it changes its folder, on which other maps may depend.
    if (formats::is_stream(path_) || formats::read_head(path_, text.size() + 1) != text) {
        formats::write_file_atomically(path_, text);
    }
    if (!has_failed) {
        set_times();
    }
    return notes;
}

void Depfile::set_times() const {
    std::error_code ignored;
    const auto was_saved_meanwhile = [&](const fs::path& input) {
        return !fs::is_directory(input, ignored) && platform::write_time(input) > started_;
    };
    for (const Rule& rule : rules_) {
        // The outputs must be newer than the folders that this build wrote to, but older than a source that it missed.
        const fs::file_time_type time =
            std::ranges::any_of(rule.inputs, was_saved_meanwhile) ? started_ : fs::file_time_type::clock::now();
        for (const fs::path& output : rule.outputs) {
            if (!formats::is_stream(output)) {
                platform::set_write_time(output, time);
            }
        }
    }
}

}  // namespace bspc
