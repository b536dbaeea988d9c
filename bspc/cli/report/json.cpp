// The formats that are JSON. Each diagnostic has a line of its own, so that no document is held in memory.

#include "project/json.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ostream>

#include "cli/report/formats.hpp"
#include "decl/text.hpp"
#include "project/relative_paths.hpp"
#include "project/rules.hpp"

namespace bspc::cli {
namespace {

template <typename Convert>
void print_array(std::span<const decl::Diagnostic> diagnostics, std::ostream& stream, const Convert& convert) {
    stream << '[';
    for (const decl::Diagnostic& diagnostic : diagnostics) {
        stream << (&diagnostic == diagnostics.data() ? "\n" : ",\n") + to_text(convert(diagnostic));
    }
    stream << (diagnostics.empty() ? "]" : "\n]");
}

void add_subject(Json& json, const decl::Diagnostic& diagnostic) {
    if (diagnostic.decl) {
        json["decl"] = decl::to_utf8(*diagnostic.decl);
    }
    if (diagnostic.entity) {
        json["entity"] = *diagnostic.entity;
    }
    if (diagnostic.primitive) {
        json["primitive"] = *diagnostic.primitive;
    }
    if (diagnostic.position) {
        json["position"] = *diagnostic.position;
    }
}

std::string to_uri(std::string_view path) {
    constexpr std::string_view kPlain = "abcdefghijklmnopqrstuvwxyz0123456789-._~/";
    const std::string drive = std::filesystem::path(path).root_name().string();
    std::string uri = !drive.empty() ? "file:///" + drive : (path.starts_with('/') ? "file://" : "");
    for (const char c : path.substr(drive.size())) {
        if (kPlain.find(decl::to_lower(c)) != std::string_view::npos) {
            uri += c;
        } else {
            uri += fmt::format("%{:02X}", static_cast<unsigned char>(c));
        }
    }
    return uri;
}

/// In a SARIF message, a brace starts a placeholder and `[text](target)` is a link.
std::string sarif_text(std::string_view message) {
    const bool has_link = message.find("](") != std::string_view::npos;
    std::string text;
    for (const char c : decl::to_utf8(message)) {
        if (c == '{' || c == '}') {
            text += c;
        } else if (has_link && (c == '[' || c == ']' || c == '\\')) {
            text += '\\';
        }
        text += c;
    }
    return text;
}

/// GitHub refuses a run with more results than this. The gravest are kept, and the last says how many are not.
std::vector<decl::Diagnostic> within_github_limit(std::span<const decl::Diagnostic> diagnostics) {
    constexpr std::size_t kMostResults = 25'000;
    std::vector kept(diagnostics.begin(), diagnostics.end());
    if (kept.size() > kMostResults) {
        std::ranges::stable_sort(kept, std::greater{}, &decl::Diagnostic::severity);
        kept.resize(kMostResults);
        kept.back().message += fmt::format("; and {} more faults are left out, as GitHub takes at most {} results",
                                           diagnostics.size() - kMostResults, kMostResults);
    }
    return kept;
}

Json sarif_tool() {
    Json tool;
    Json& driver = tool["driver"];
    driver["name"] = "bspc";
    driver["version"] = BSPC_VERSION;
    for (const decl::Rule& rule : all_rules()) {
        Json& json = driver["rules"].emplace_back();
        json["id"] = rule.name;
        json["shortDescription"]["text"] = sarif_text(rule.summary);
        json["defaultConfiguration"]["level"] = to_string(rule.severity);
    }
    return tool;
}

Json sarif_fix(const decl::Fix& fix, const std::string& uri) {
    Json json;
    json["description"]["text"] = sarif_text(fix.title);
    Json& change = json["artifactChanges"][0];
    change["artifactLocation"]["uri"] = uri;
    for (const auto& [start, end, text] : fix.edits) {
        Json& replacement = change["replacements"].emplace_back();
        replacement["deletedRegion"] = {
            {"startLine", start.line}, {"startColumn", start.column}, {"endLine", end.line}, {"endColumn", end.column}};
        replacement["insertedContent"]["text"] = decl::to_utf8(text);
    }
    json["properties"]["certain"] = fix.certain;
    return json;
}

Json json_fix(const decl::Fix& fix) {
    Json json;
    json["title"] = decl::to_utf8(fix.title);
    json["certain"] = fix.certain;
    for (const auto& [start, end, text] : fix.edits) {
        json["edits"].push_back({{"line", start.line},
                                 {"column", start.column},
                                 {"end_line", end.line},
                                 {"end_column", end.column},
                                 {"text", decl::to_utf8(text)}});
    }
    return json;
}

Json sarif_result(const decl::Diagnostic& diagnostic, RelativePaths& relative) {
    Json result;
    result["ruleId"] = diagnostic.rule;
    result["level"] = to_string(diagnostic.severity);
    result["message"]["text"] = sarif_text(full_message(diagnostic));
    Json& location = result["locations"][0]["physicalLocation"];
    location["artifactLocation"]["uri"] = to_uri(relative(diagnostic));
    location["region"]["startLine"] = std::max(diagnostic.line, 1);
    if (diagnostic.line > 0) {
        const int column = std::max(diagnostic.column, 1);
        location["region"]["startColumn"] = column;
        location["region"]["endColumn"] = column + diagnostic.length;
    }
    for (const decl::Fix& fix : diagnostic.fixes) {
        result["fixes"].push_back(sarif_fix(fix, to_uri(relative(diagnostic))));
    }
    Json subject;
    add_subject(subject, diagnostic);
    if (!subject.is_null()) {
        result["properties"] = std::move(subject);
    }
    return result;
}

}  // namespace

void print_json(std::span<const decl::Diagnostic> diagnostics, std::ostream& stream) {
    stream << R"({"diagnostics":)";
    print_array(diagnostics, stream, [](const decl::Diagnostic& diagnostic) {
        Json json;
        json["severity"] = to_string(diagnostic.severity);
        json["rule"] = diagnostic.rule;
        json["message"] = decl::to_utf8(diagnostic.message);
        json["file"] = decl::to_utf8(diagnostic.file);
        json["line"] = diagnostic.line;
        json["column"] = diagnostic.column;
        add_subject(json, diagnostic);
        for (const decl::Fix& fix : diagnostic.fixes) {
            json["fixes"].push_back(json_fix(fix));
        }
        return json;
    });
    stream << "}\n";
}

void print_sarif(std::span<const decl::Diagnostic> diagnostics, const std::string& subject, std::ostream& stream) {
    std::vector<decl::Diagnostic> results = within_github_limit(diagnostics);
    for (decl::Diagnostic& result : results) {
        result.file = result.file.empty() ? subject : result.file;
    }
    stream << R"({"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0","runs":[{"tool":)"
           << to_text(sarif_tool()) << R"(,"columnKind":"unicodeCodePoints","results":)";
    RelativePaths relative = RelativePaths::in_repository();
    print_array(results, stream,
                [&](const decl::Diagnostic& diagnostic) { return sarif_result(diagnostic, relative); });
    stream << "}]}\n";
}

}  // namespace bspc::cli
