#include "cli/pipeline/depfile.hpp"

#include "formats/files.hpp"

namespace bspc::cli {
namespace {

namespace fs = std::filesystem;

std::string escaped(const fs::path& path) {
    std::string text;
    for (const char c : path.string()) {
        if (c == '\n' || c == '\t') {
            throw formats::FileError(path, "a depfile cannot name this file; take the tab or line end out of its name");
        }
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

void Depfile::add(const Job& job, std::set<fs::path> inputs) {
    Rule& rule = rules_.emplace_back(Rule{.inputs = std::move(inputs)});
    for (const CompileOutputs::File& file : job.outputs.files()) {
        rule.outputs.push_back(file.path);
    }
}

void Depfile::write() const {
    // A folder that is written to is always newer than what was put in it, so it would make every build start again.
    std::set<fs::path> written{identity_of(path_).parent_path()};
    for (const Rule& rule : rules_) {
        for (const fs::path& output : rule.outputs) {
            written.insert(identity_of(output).parent_path());
        }
    }
    std::string text;
    std::set<std::string> all;
    for (const Rule& rule : rules_) {
        for (const fs::path& output : rule.outputs) {
            text += (&output == &rule.outputs.front() ? "" : " ") + escaped(output);
        }
        text += ':';
        for (const fs::path& input : rule.inputs) {
            if (!written.contains(identity_of(input))) {
                text += " \\\n  " + *all.insert(escaped(input.lexically_normal())).first;
            }
        }
        text += '\n';
    }
    // Without a rule of its own, an input that has been removed would stop Make.
    for (const std::string& input : all) {
        text += input + ":\n";
    }
    formats::write_file_atomically(path_, text);
}

}  // namespace bspc::cli
