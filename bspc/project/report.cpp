#include "project/report.hpp"

#include <algorithm>

#include "formats/game_files.hpp"
#include "project/game_paths.hpp"
#include "project/rules.hpp"

namespace bspc {

bool Report::add(decl::Diagnostics diagnostics, const Settings& settings) {
    Baseline* baseline = nullptr;
    if (settings.baseline && !settings.new_baseline) {
        baseline = &baselines_.try_emplace(identity_of(*settings.baseline).string(), *settings.baseline, settings)
                        .first->second;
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
    const bool is_free_of_errors = std::ranges::count(list, decl::Severity::error, &decl::Diagnostic::severity) == 0;
    if (diagnostics_.empty()) {
        diagnostics_ = std::move(list);
    } else {
        std::ranges::move(list, std::back_inserter(diagnostics_));
    }
    return is_free_of_errors;
}

void Report::add_failure(const decl::Diagnostics& diagnostics, const Settings& settings) {
    if (add(diagnostics, settings)) {
        const auto fault = std::ranges::find(diagnostics.list(), decl::Severity::error, &decl::Diagnostic::severity);
        add_fatal(*std::ranges::find(all_rules(), fault->rule, &decl::Rule::name), fault->file, fault->message);
    }
}

void Report::add_fatal(const formats::FileError& error) {
    add_fatal(formats::rules::kFileAccess, error.path().string(), error.what());
}

void Report::add_fatal(const decl::Rule& rule, std::string file, std::string message) {
    if (rule.name == formats::rules::kFileAccess.name || rule.name == kNothingToRead.name) {
        fatal_messages_ += file + message;
    }
    diagnostics_.push_back({.rule = std::string(rule.name), .message = std::move(message), .file = std::move(file)});
}

void Report::move_to_baseline(const std::filesystem::path& file) {
    // What could not be read, or lacked its base game, was not checked, and that must not pass for a known fault.
    const auto known = std::ranges::stable_partition(diagnostics_, [](const decl::Diagnostic& each) {
        return each.rule == formats::rules::kFileAccess.name || each.rule == kNoBaseGame.name;
    });
    Baseline::write(file, known);
    in_baseline_ += known.size();
    diagnostics_.erase(known.begin(), known.end());
}

std::size_t Report::count(decl::Severity severity) const {
    return std::ranges::count(diagnostics_, severity, &decl::Diagnostic::severity);
}

bool is_attachment(const decl::Diagnostic& diagnostic) {
    constexpr std::array<std::string_view, 3> kRules{kPointfile.name, "leak-cause", "leak-edge"};
    // A declaration's error is lowered to a note where it explains a map's broken material.
    const auto is_lowered_error = [&] {
        const auto rule = std::ranges::find(all_rules(), diagnostic.rule, &decl::Rule::name);
        return diagnostic.decl && rule != all_rules().end() && rule->severity == decl::Severity::error;
    };
    return diagnostic.severity == decl::Severity::note &&
           (std::ranges::count(kRules, diagnostic.rule) > 0 || is_lowered_error());
}

}  // namespace bspc
