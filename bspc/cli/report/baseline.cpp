#include "cli/report/baseline.hpp"

#include <set>

#include "cli/json.hpp"
#include "decl/text.hpp"
#include "formats/files.hpp"

namespace bspc::cli {
namespace {

using Key = std::array<std::string, 4>;

constexpr int kVersion = 1;
constexpr std::array kFields{"file", "rule", "decl", "text"};

std::string underlined_text(const decl::Diagnostic& diagnostic) {
    std::string_view rest = diagnostic.source_line;
    std::string text;
    for (int column = diagnostic.source_column; !rest.empty() && column < diagnostic.column + diagnostic.length;
         ++column) {
        const char32_t character = decl::take_character(rest);
        if (column >= diagnostic.column) {
            decl::append_utf8(text, character);
        }
    }
    return text;
}

Key key_of(const decl::Diagnostic& diagnostic, RelativePaths& relative) {
    return {decl::to_utf8(relative(diagnostic.file)), diagnostic.rule, decl::to_utf8(diagnostic.decl.value_or("")),
            underlined_text(diagnostic)};
}

RelativePaths paths_from(const std::filesystem::path& file) {
    return RelativePaths(std::filesystem::absolute(file).parent_path());
}

}  // namespace

Baseline::Baseline(const std::filesystem::path& file) : relative_(paths_from(file)) {
    const decl::Source source(file.string(), formats::read_file(file));
    try {
        const Json json = Json::parse(decl::to_utf8(source.text()));
        if (json.at("version").get<int>() > kVersion) {
            throw formats::FileError(file, "this baseline was written by a later release of bspc");
        }
        for (const Json& fault : json.at("faults")) {
            Key key;
            for (std::size_t i = 0; i < key.size(); ++i) {
                key[i] = fault.at(kFields[i]).get<std::string>();
            }
            ++remaining_[key];
        }
    } catch (const Json::exception& error) {
        const std::string_view reason = error.what();
        throw formats::FileError(file, "this is not a baseline:" + std::string(reason.substr(reason.find(']') + 1)));
    }
}

void Baseline::write(const std::filesystem::path& file, std::span<const decl::Diagnostic> diagnostics) {
    RelativePaths relative = paths_from(file);
    // Sorted, and one to a line, for small differences under version control.
    std::multiset<Key> keys;
    for (const decl::Diagnostic& diagnostic : diagnostics) {
        keys.insert(key_of(diagnostic, relative));
    }
    std::string faults;
    for (const Key& key : keys) {
        Json fault;
        for (std::size_t i = 0; i < key.size(); ++i) {
            fault[kFields[i]] = key[i];
        }
        faults += (faults.empty() ? "\n" : ",\n") + to_text(fault);
    }
    formats::write_file_atomically(file,
                                   R"({"version":)" + std::to_string(kVersion) + R"(,"faults":[)" + faults + "\n]}\n");
}

bool Baseline::take(const decl::Diagnostic& diagnostic) {
    const auto found = remaining_.find(key_of(diagnostic, relative_));
    if (found == remaining_.end() || found->second == 0) {
        return false;
    }
    --found->second;
    return true;
}

}  // namespace bspc::cli
