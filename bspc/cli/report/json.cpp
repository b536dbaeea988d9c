// The formats that are JSON. Each diagnostic has a line of its own, so that no document is held in memory.

#include "cli/json.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ostream>

#include "cli/report/formats.hpp"
#include "cli/report/relative_paths.hpp"
#include "cli/rules.hpp"
#include "decl/text.hpp"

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
    std::string uri = path.starts_with('/') ? "file://" : "";
    for (const char c : path) {
        if (kPlain.find(decl::to_lower(c)) != std::string_view::npos) {
            uri += c;
        } else {
            uri += fmt::format("%{:02X}", static_cast<unsigned char>(c));
        }
    }
    return uri;
}

Json sarif_tool() {
    Json tool;
    Json& driver = tool["driver"];
    driver["name"] = "bspc";
    driver["version"] = BSPC_VERSION;
    for (const decl::Rule& rule : all_rules()) {
        Json& json = driver["rules"].emplace_back();
        json["id"] = rule.name;
        json["shortDescription"]["text"] = rule.summary;
        json["defaultConfiguration"]["level"] = to_string(rule.severity);
    }
    return tool;
}

Json sarif_result(const decl::Diagnostic& diagnostic, RelativePaths& relative) {
    Json result;
    result["ruleId"] = diagnostic.rule;
    result["level"] = to_string(diagnostic.severity);
    result["message"]["text"] = decl::to_utf8(full_message(diagnostic));
    if (!diagnostic.file.empty()) {
        Json& location = result["locations"][0]["physicalLocation"];
        location["artifactLocation"]["uri"] = to_uri(relative(diagnostic.file));
        if (diagnostic.line > 0) {
            const int column = std::max(diagnostic.column, 1);
            location["region"]["startLine"] = diagnostic.line;
            location["region"]["startColumn"] = column;
            location["region"]["endColumn"] = column + diagnostic.length;
        }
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
        return json;
    });
    stream << "}\n";
}

void print_sarif(std::span<const decl::Diagnostic> diagnostics, std::ostream& stream) {
    stream << R"({"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0","runs":[{"tool":)"
           << to_text(sarif_tool()) << R"(,"columnKind":"unicodeCodePoints","results":)";
    RelativePaths relative = RelativePaths::in_repository();
    print_array(diagnostics, stream,
                [&](const decl::Diagnostic& diagnostic) { return sarif_result(diagnostic, relative); });
    stream << "}]}\n";
}

}  // namespace bspc::cli
