#include "cli/report/report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ostream>

#include "cli/invocation.hpp"
#include "cli/report/formats.hpp"
#include "cli/report/repeats.hpp"
#include "cli/rules.hpp"
#include "formats/game_files.hpp"

namespace bspc::cli {

void Report::add(decl::Diagnostics diagnostics, const Settings& settings) {
    Baseline* baseline = nullptr;
    if (const auto file = settings.value("baseline"); file && !settings.value("write-baseline")) {
        baseline = &baselines_.try_emplace(identity_of(*file).string(), *file).first->second;
    }
    std::vector<decl::Diagnostic> list = diagnostics.take();
    auto kept = list.begin();
    for (decl::Diagnostic& diagnostic : list) {
        const auto severity = settings.severity_of(diagnostic);
        if (severity && baseline != nullptr && baseline->take(diagnostic)) {
            ++in_baseline_;
        } else if (severity) {
            diagnostic.severity = *severity;
            if (&*kept != &diagnostic) {
                *kept = std::move(diagnostic);
            }
            ++kept;
        }
    }
    list.erase(kept, list.end());
    if (diagnostics_.empty()) {
        diagnostics_ = std::move(list);
    } else {
        std::ranges::move(list, std::back_inserter(diagnostics_));
    }
}

void Report::add_fatal(const decl::Rule& rule, std::string file, std::string message) {
    if (rule.name == formats::rules::kFileAccess.name || rule.name == kNothingToRead.name) {
        fatal_messages_ += file + message;
    }
    diagnostics_.push_back({.rule = std::string(rule.name), .message = std::move(message), .file = std::move(file)});
}

void Report::move_to_baseline(const std::filesystem::path& file) {
    // A file that could not be read was not checked, and that must not pass for a known fault.
    const auto known = std::ranges::stable_partition(
        diagnostics_, [](const decl::Diagnostic& each) { return each.rule == formats::rules::kFileAccess.name; });
    Baseline::write(file, known);
    in_baseline_ += known.size();
    diagnostics_.erase(known.begin(), known.end());
}

std::size_t Report::count(decl::Severity severity) const {
    return std::ranges::count(diagnostics_, severity, &decl::Diagnostic::severity);
}

void Report::print(const Settings& settings, std::ostream& stream) const {
    const bool quiet = settings.flag("quiet");
    switch (settings.format()) {
        case Format::json:
            return print_json(diagnostics_, stream);
        case Format::sarif:
            return print_sarif(diagnostics_, stream);
        case Format::github:
            return print_github(diagnostics_, stream);
        case Format::text:
            const decl::Severity lowest = quiet ? decl::Severity::error : decl::Severity::note;
            if (settings.flag("all-faults")) {
                print_text(diagnostics_, lowest, stream);
            } else {
                print_text(group_repeats(diagnostics_), lowest, stream);
            }
    }
    if (!quiet && !summary_.empty()) {
        stream << fmt::format(
            "{}: {}, {}{}.\n", summary_, counted(count(decl::Severity::error), "error"),
            counted(count(decl::Severity::warning), "warning"),
            in_baseline_ > 0 ? fmt::format("; {} in the baseline", counted(in_baseline_, "fault")) : "");
    }
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace bspc::cli
