// Diagnostics and their quick fixes.

#include <fmt/core.h>

#include <algorithm>

#include "decl/text.hpp"
#include "lsp/requests.hpp"

namespace bspc::lsp {
namespace {

/// For one file. An editor is slow to draw more, and nobody reads them.
constexpr std::size_t kMostDiagnostics = 1000;

constexpr std::string_view kFixAll = "source.fixAll";

int severity_number(decl::Severity severity) {
    return 3 - static_cast<int>(severity);
}

Json to_diagnostic(const Finding& finding, const Ruler& ruler) {
    const decl::Diagnostic& fault = *finding.fault;
    Json json;
    json["range"] = ruler.range({fault.line, fault.column}, {fault.line, fault.column + fault.length});
    json["severity"] = severity_number(finding.severity);
    json["code"] = fault.rule;
    json["source"] = "bspc";
    json["message"] = decl::to_utf8(fault.message);
    return json;
}

Json to_action(std::string_view title, std::string_view kind, std::span<const decl::Edit> edits, const Json& uri,
               const Ruler& ruler) {
    Json action{{"title", decl::to_utf8(title)}, {"kind", kind}};
    Json& list = action["edit"]["changes"][uri.get<std::string>()];
    for (const decl::Edit& edit : edits) {
        list.push_back({{"range", ruler.range(edit.start, edit.end)}, {"newText", decl::to_utf8(edit.text)}});
    }
    return action;
}

/// In the order of the text. A fix that overlaps an earlier one is left for the next time.
std::vector<decl::Edit> certain_edits(std::span<const Finding> findings) {
    const auto place = [](decl::Location location) { return std::pair(location.line, location.column); };
    std::vector<const decl::Fix*> fixes;
    for (const Finding& finding : findings) {
        const auto fix = std::ranges::find_if(finding.fault->fixes, &decl::Fix::certain);
        if (fix != finding.fault->fixes.end() && !fix->edits.empty()) {
            fixes.push_back(&*fix);
        }
    }
    std::ranges::stable_sort(fixes, {}, [&](const decl::Fix* fix) { return place(fix->edits.front().start); });
    std::vector<decl::Edit> edits;
    for (const decl::Fix* fix : fixes) {
        if (edits.empty() || place(edits.back().end) < place(fix->edits.front().start)) {
            edits.insert(edits.end(), fix->edits.begin(), fix->edits.end());
        }
    }
    return edits;
}

bool asks_for(const Json& params, std::string_view kind, bool by_default) {
    const auto only = "/context/only"_json_pointer;
    if (!params.contains(only) || !params[only].is_array()) {
        return by_default;
    }
    return std::ranges::any_of(params[only],
                               [&](const Json& each) { return kind.starts_with(each.get<std::string>()); });
}

}  // namespace

Json diagnostics_of(Session& session, const Path& path) {
    std::vector<Finding> findings = session.findings(path);
    const std::size_t left_out = findings.size() - std::min(findings.size(), kMostDiagnostics);
    if (left_out > 0) {
        const Document* open = session.document(path);
        const std::int64_t line = open != nullptr ? open->edited_line : 0;
        std::ranges::nth_element(findings, findings.begin() + kMostDiagnostics, {}, [&](const Finding& each) {
            return std::pair(severity_number(each.severity), std::abs(each.fault->line - line));
        });
        findings.resize(kMostDiagnostics);
    }
    std::ranges::stable_sort(findings, {},
                             [](const Finding& each) { return std::pair(each.fault->line, each.fault->column); });

    // A file such as bspc.cfg has no view, and its faults are shown at the start of their lines.
    const std::optional<View> view = findings.empty() ? std::nullopt : session.view_of(path);
    const decl::Source nothing("", "");
    const Ruler ruler(view ? *view->source : nothing, session.encoding);
    Json list = Json::array();
    for (const Finding& finding : findings) {
        list.push_back(to_diagnostic(finding, ruler));
    }
    if (left_out > 0) {
        const decl::Diagnostic note{
            .rule = "beyond-limit",
            .message = fmt::format("this file has {} more than are shown; 'bspc check' lists them all",
                                   decl::counted(left_out, "fault"))};
        list.push_back(to_diagnostic({&note, decl::Severity::note}, ruler));
    }
    return list;
}

Json code_actions(Session& session, const Json& params) {
    const Position start = position_from(params.at("range").at("start"));
    const Position end = position_from(params.at("range").at("end"));
    const std::optional<View> view = view_for(session, params);
    Json actions = Json::array();
    if (!view) {
        return actions;
    }
    const Json& uri = params["textDocument"]["uri"];
    const Ruler ruler(*view->source, session.encoding);
    const std::vector<Finding> findings = session.findings(view->path);
    for (const Finding& finding : asks_for(params, "quickfix", true) ? findings : std::vector<Finding>()) {
        const decl::Diagnostic& fault = *finding.fault;
        const auto line = static_cast<std::size_t>(std::max(fault.line, 1) - 1);
        if (line < start.line || line > end.line) {
            continue;
        }
        for (const decl::Fix& fix : fault.fixes) {
            Json& action = actions.emplace_back(to_action(fix.title, "quickfix", fix.edits, uri, ruler));
            action["diagnostics"].push_back(to_diagnostic(finding, ruler));
            action["isPreferred"] = &fix == fault.fixes.data();
        }
    }
    if (asks_for(params, kFixAll, false)) {
        if (const std::vector<decl::Edit> edits = certain_edits(findings); !edits.empty()) {
            actions.push_back(to_action("Apply all the certain fixes", kFixAll, edits, uri, ruler));
        }
    }
    return actions;
}

}  // namespace bspc::lsp
