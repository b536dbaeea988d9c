#include "cli/settings.hpp"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <functional>
#include <utility>

#include "cli/rules.hpp"
#include "decl/spelling.hpp"
#include "decl/text.hpp"

namespace bspc::cli {
namespace {

/// The index of a word among the names. If it is none of them, throws UsageError with the nearest or with all.
template <typename Range, typename Name = std::identity>
std::size_t choose(std::string_view word, std::string_view what, const Assignment& assignment, const Range& rows,
                   Name name_of = {}) {
    constexpr std::size_t kMostListed = 8;
    decl::NearestName nearest(word);
    std::string all;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const std::string_view name = std::invoke(name_of, rows[i]);
        if (decl::equals_ignoring_case(name, word)) {
            return i;
        }
        nearest.consider(name);
        all.append(i == 0 ? "; choose from " : ", ").append(name);
    }
    const bool list_all = !nearest.best() && rows.size() <= kMostListed;
    throw UsageError(fmt::format("{}unknown {} '{}'{}", assignment.origin, what, word,
                                 list_all ? all : decl::did_you_mean(nearest.best())));
}

}  // namespace

Settings::Settings(std::vector<std::filesystem::path> game_folders, std::vector<Assignment> assignments)
    : game_folders_(std::move(game_folders)), assignments_(std::move(assignments)), werror_(flag("werror")) {
    constexpr std::array<std::string_view, 4> kFormats{"text", "json", "sarif", "github"};
    for (const Assignment& each : assignments_) {
        if (each.option == "dialect") {
            dialect_ = &decl::dialects()[choose(each.value, "dialect", each, decl::dialects(), &decl::Dialect::name)];
        } else if (each.option == "format") {
            format_ = static_cast<Format>(choose(each.value, "format", each, kFormats));
        } else if (each.option == "rule") {
            set_rule(each);
        }
    }
}

void Settings::set_rule(const Assignment& assignment) {
    constexpr std::array<std::string_view, 4> kLevels{"note", "warning", "error", "off"};
    std::string text = assignment.value;
    std::erase(text, ' ');
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos) {
        throw UsageError(fmt::format("{}expected RULE=LEVEL, such as missing-image=off, but found '{}'",
                                     assignment.origin, assignment.value));
    }
    const decl::Rule& rule =
        all_rules()[choose(text.substr(0, equals), "rule", assignment, all_rules(), &decl::Rule::name)];
    const std::size_t level = choose(text.substr(equals + 1), "level", assignment, kLevels);
    levels_[std::string(rule.name)] =
        kLevels[level] == "off" ? std::nullopt : std::optional(static_cast<decl::Severity>(level));
}

std::optional<decl::Severity> Settings::severity_of(const decl::Diagnostic& diagnostic) const {
    const auto level = levels_.find(diagnostic.rule);
    const std::optional severity = level != levels_.end() ? level->second : diagnostic.severity;
    return werror_ && severity == decl::Severity::warning ? decl::Severity::error : severity;
}

std::optional<std::string> Settings::value(std::string_view option) const {
    const std::vector<std::string> all = values(option);
    return all.empty() ? std::nullopt : std::optional(all.back());
}

std::vector<std::string> Settings::values(std::string_view option) const {
    std::vector<std::string> all;
    for (const Assignment& each : assignments_) {
        if (each.option == option) {
            all.push_back(each.value);
        }
    }
    return all;
}

std::optional<int> Settings::integer(std::string_view option, int lowest, int highest) const {
    const std::optional<std::string> text = value(option);
    if (!text) {
        return std::nullopt;
    }
    int number = 0;
    const char* end = text->data() + text->size();
    const auto [stop, error] = std::from_chars(text->data(), end, number);
    if (error != std::errc{} || stop != end || number < lowest || number > highest) {
        throw UsageError(
            fmt::format("--{} takes a whole number from {} to {}, not '{}'", option, lowest, highest, *text));
    }
    return number;
}

}  // namespace bspc::cli
