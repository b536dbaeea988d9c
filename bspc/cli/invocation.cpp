#include "cli/invocation.hpp"

#include <ostream>
#include <set>
#include <utility>

#include "formats/files.hpp"
#include "formats/game_files.hpp"

namespace bspc::cli {
namespace {

namespace fs = std::filesystem;

/// Of a game folder, or of an archive that stands for one.
std::vector<Assignment> configuration_of(const fs::path& layer) {
    const fs::path file = (layer / formats::kConfigurationFile).lexically_normal();
    std::error_code ignored;
    if (fs::is_regular_file(layer, ignored)) {
        decl::Diagnostics reported_by_the_command;
        const formats::GameFiles archive({&layer, 1}, reported_by_the_command);
        const formats::GameFile* packed = archive.find(formats::kConfigurationFile);
        return packed != nullptr ? parse_configuration(file, archive.read(*packed)) : std::vector<Assignment>{};
    }
    if (fs::is_other(file, ignored)) {
        throw formats::FileError(file, "cannot read this file: it is a device or a pipe");
    }
    return fs::exists(file, ignored) ? parse_configuration(file, formats::read_file(file)) : std::vector<Assignment>{};
}

struct Layers {
    std::vector<fs::path> folders;
    std::vector<Assignment> assignments;
    std::set<fs::path> seen;

    /// The games that a folder's bspc.cfg names go beneath it.
    void add(const fs::path& folder) {
        if (!seen.insert(identity_of(folder)).second) {
            return;
        }
        const std::vector<Assignment> own = configuration_of(folder);
        for (const Assignment& assignment : own) {
            if (assignment.option == "game") {
                add(assignment.value);
            }
        }
        folders.push_back(folder);
        assignments.insert(assignments.end(), own.begin(), own.end());
    }
};

}  // namespace

Invocation::Invocation(CommandLine command_line, const Streams& streams)
    : command_line_(std::move(command_line)), streams_(streams), own_settings_({}, command_line_.assignments) {}

const Settings& Invocation::settings_for(const fs::path& input) {
    const std::vector<std::string> given = own_settings_.values("game");
    const std::vector<fs::path> folders = given.empty() ? std::vector{formats::find_game_folder(input)}
                                                        : std::vector<fs::path>(given.begin(), given.end());
    const fs::path key = identity_of(folders.back());
    auto found = by_game_.find(key);
    if (found == by_game_.end()) {
        Layers layers;
        for (const fs::path& folder : folders) {
            layers.add(folder);
        }
        layers.assignments.insert(layers.assignments.end(), command_line_.assignments.begin(),
                                  command_line_.assignments.end());
        found = by_game_.try_emplace(key, std::move(layers.folders), std::move(layers.assignments)).first;
    }
    first_ = first_ != nullptr ? first_ : &found->second;
    return found->second;
}

void Invocation::print(bool has_printed_result) const {
    const Settings& settings = first_settings();
    report_.print(settings, has_printed_result || settings.format() == Format::text ? streams_.err : streams_.out);
    streams_.out << last_lines_;
}

fs::path identity_of(const fs::path& path) {
    std::error_code error;
    fs::path resolved = fs::canonical(path, error);
    if (error) {
        // A file in an archive, or one that is yet to be written.
        const fs::path whole = fs::absolute(path, error).lexically_normal();
        resolved = whole.has_relative_path() ? identity_of(whole.parent_path()) / whole.filename() : whole;
    }
    return resolved;
}

}  // namespace bspc::cli
