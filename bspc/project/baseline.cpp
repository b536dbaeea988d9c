#include "project/baseline.hpp"

#include <set>

#include "decl/text.hpp"
#include "formats/files.hpp"
#include "project/game_paths.hpp"
#include "project/json.hpp"

namespace bspc {
namespace {

using FaultKey = std::array<std::string, 4>;

constexpr int kBaselineVersion = 1;
constexpr std::array kFaultFields{"file", "rule", "decl", "text"};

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

FaultKey key_of(const decl::Diagnostic& diagnostic, RelativePaths& relative) {
    return {decl::to_utf8(relative(diagnostic)), diagnostic.rule, decl::to_utf8(diagnostic.decl.value_or("")),
            underlined_text(diagnostic)};
}

RelativePaths paths_from(const std::filesystem::path& file) {
    return RelativePaths(std::filesystem::absolute(file).parent_path());
}

}  // namespace

Baseline::Baseline(const std::filesystem::path& file, const Settings& settings) : relative_(paths_from(file)) {
    const decl::Source source = text_of(file, read_within_game(file, settings));
    try {
        const Json json = Json::parse(decl::to_utf8(source.text()));
        if (json.at("version").get<int>() > kBaselineVersion) {
            throw formats::FileError(file, "this baseline was written by a later release of bspc");
        }
        for (const Json& fault : json.at("faults")) {
            FaultKey key;
            for (std::size_t i = 0; i < key.size(); ++i) {
                key[i] = fault.at(kFaultFields[i]).get<std::string>();
            }
            ++remaining_[key];
        }
    } catch (const Json::parse_error& error) {
        // The library's message quotes the file, which a stranger's bspc.cfg may have chosen.
        throw formats::FileError(file, "this is not a baseline: it stops being JSON on line " +
                                           std::to_string(source.locate(error.byte > 0 ? error.byte - 1 : 0).line));
    } catch (const Json::exception& error) {
        const std::string_view reason = error.what();
        throw formats::FileError(file, "this is not a baseline:" + std::string(reason.substr(reason.find(']') + 1)));
    }
}

void Baseline::write(const std::filesystem::path& file, std::span<const decl::Diagnostic> diagnostics) {
    RelativePaths relative = paths_from(file);
    // Sorted, and one to a line, for small differences under version control.
    std::multiset<FaultKey> keys;
    for (const decl::Diagnostic& diagnostic : diagnostics) {
        keys.insert(key_of(diagnostic, relative));
    }
    std::string faults;
    for (const FaultKey& key : keys) {
        Json fault;
        for (std::size_t i = 0; i < key.size(); ++i) {
            fault[kFaultFields[i]] = key[i];
        }
        faults += (faults.empty() ? "\n" : ",\n") + to_text(fault);
    }
    formats::write_file_atomically(
        file, R"({"version":)" + std::to_string(kBaselineVersion) + R"(,"faults":[)" + faults + "\n]}\n");
}

bool Baseline::take(const decl::Diagnostic& diagnostic) {
    const auto found = remaining_.find(key_of(diagnostic, relative_));
    if (found == remaining_.end() || found->second == 0) {
        return false;
    }
    --found->second;
    return true;
}

}  // namespace bspc
