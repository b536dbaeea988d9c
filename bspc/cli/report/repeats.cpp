#include "cli/report/repeats.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <map>

#include "project/report.hpp"

namespace bspc::cli {
namespace {

constexpr std::size_t kMostShown = 5;

/// The map, if the fault is in one, and the rule.
using Key = std::pair<std::string_view, std::string_view>;

bool is_map_fault(const decl::Diagnostic& diagnostic) {
    return diagnostic.entity.has_value();
}

Key key_of(const decl::Diagnostic& diagnostic) {
    return {is_map_fault(diagnostic) ? std::string_view(diagnostic.file) : "", diagnostic.rule};
}

struct Group {
    /// Each fault's attachments follow it.
    std::vector<decl::Diagnostic> shown;
    std::size_t count = 0;
};

}  // namespace

std::vector<decl::Diagnostic> group_repeats(std::span<const decl::Diagnostic> diagnostics) {
    std::map<Key, std::size_t> counts;
    for (const decl::Diagnostic& diagnostic : diagnostics) {
        counts[key_of(diagnostic)] += diagnostic.severity != decl::Severity::error ? 1 : 0;
    }
    const auto repeats = [&](const decl::Diagnostic& diagnostic) {
        return diagnostic.severity != decl::Severity::error &&
               (is_map_fault(diagnostic) || counts[key_of(diagnostic)] > kMostShown);
    };

    std::vector<Group> groups;
    std::map<Key, std::size_t> group_of;
    std::size_t current = 0;
    for (const decl::Diagnostic& diagnostic : diagnostics) {
        const bool attached = !groups.empty() && is_attachment(diagnostic);
        if (!attached) {
            current = repeats(diagnostic) ? group_of.try_emplace(key_of(diagnostic), groups.size()).first->second
                                          : groups.size();
            groups.resize(std::max(groups.size(), current + 1));
            ++groups[current].count;
        }
        if (Group& group = groups[current]; group.count <= kMostShown) {
            group.shown.push_back(diagnostic);
            if (group.count > 1 || (attached && is_map_fault(diagnostic))) {
                group.shown.back().source_line.clear();
            }
        }
    }

    std::vector<decl::Diagnostic> list;
    for (const Group& group : groups) {
        list.insert(list.end(), group.shown.begin(), group.shown.end());
        if (group.count > kMostShown) {
            const decl::Diagnostic& first = group.shown.front();
            list.push_back(
                {.severity = decl::Severity::note,
                 .rule = first.rule,
                 .message = fmt::format("and {} more like these; --all-faults lists them", group.count - kMostShown),
                 .file = std::string(key_of(first).first)});
        }
    }
    return list;
}

std::vector<decl::Diagnostic> with_errors_last(std::vector<decl::Diagnostic> diagnostics) {
    std::vector<decl::Diagnostic> others;
    std::vector<decl::Diagnostic> errors;
    bool is_error = false;
    for (decl::Diagnostic& diagnostic : diagnostics) {
        is_error = is_attachment(diagnostic) ? is_error : diagnostic.severity == decl::Severity::error;
        (is_error ? errors : others).push_back(std::move(diagnostic));
    }
    std::ranges::move(errors, std::back_inserter(others));
    return others;
}

}  // namespace bspc::cli
