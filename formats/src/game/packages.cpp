#include "packages.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <sstream>
#include <tuple>

#include "archive.hpp"
#include "decl/text.hpp"
#include "formats/files.hpp"
#include "formats/game_files.hpp"

namespace formats {
namespace {

namespace fs = std::filesystem;

/// Each overrides those before it.
enum class Family : std::uint8_t { quake, by_name, daemon };

struct PackageKind {
    std::string_view extension;
    bool is_folder;
    Family family;
};

constexpr std::array kPackageKinds{
    PackageKind{".pak", false, Family::quake},   PackageKind{".pk3", false, Family::by_name},
    PackageKind{".pk4", false, Family::by_name}, PackageKind{".pk3dir", true, Family::by_name},
    PackageKind{".dpk", false, Family::daemon},  PackageKind{".dpkdir", true, Family::daemon},
};

/// A folder may be written as `.`, or with a slash at its end.
fs::path own_name(const fs::path& path) {
    if (path.has_filename() && path.filename() != "." && path.filename() != "..") {
        return path.filename();
    }
    return as_spelt(path).filename();
}

const PackageKind* kind_of(const fs::path& path) {
    const std::string extension = decl::to_lower(own_name(path).extension().string());
    const auto* kind = std::ranges::find(kPackageKinds, extension, &PackageKind::extension);
    return kind != kPackageKinds.end() ? kind : nullptr;
}

bool is_of(const fs::path& path, Family family) {
    const PackageKind* kind = kind_of(path);
    return kind != nullptr && kind->family == family;
}

/// Sorts as Debian's versions do, which is Daemon's rule: numbers by their value, `~` before the end, and the end
/// before letters, which come before other signs.
std::vector<int> version_key(std::string_view version) {
    constexpr std::string_view kDigits = "0123456789";
    const auto take = [&](std::size_t count) {
        const std::string_view run = version.substr(0, count);
        version.remove_prefix(run.size());
        return run;
    };
    std::vector<int> key;
    while (!version.empty()) {
        for (const char c : take(version.find_first_of(kDigits))) {
            const bool is_letter = decl::to_lower(c) >= 'a' && decl::to_lower(c) <= 'z';
            key.push_back(c == '~' ? -1 : static_cast<unsigned char>(c) + (is_letter ? 0 : 256));
        }
        take(version.find_first_not_of('0'));
        const std::string_view number = take(version.find_first_not_of(kDigits));
        key.insert(key.end(), {0, static_cast<int>(number.size())});
        key.insert(key.end(), number.begin(), number.end());
    }
    key.push_back(0);
    return key;
}

struct Dependency {
    std::string name;
    std::string version;  ///< Empty for the newest.
};

/// Empty if the package has no DEPS file or cannot be read, which is reported when it is loaded.
std::vector<Dependency> read_dependencies(const fs::path& package) {
    constexpr std::size_t kMostBytes = 1 << 16;
    std::string text;
    try {
        if (std::error_code ignored; !fs::is_directory(package, ignored)) {
            const std::unique_ptr<Archive> archive = open_archive(package);
            const std::optional<std::uint64_t> index = archive->find(kDependenciesFile);
            text = index ? archive->read(*index).substr(0, kMostBytes) : "";
        } else if (fs::is_regular_file(fs::symlink_status(package / kDependenciesFile, ignored))) {
            // A link could have any file on the computer quoted.
            text = read_head(package / kDependenciesFile, kMostBytes);
        }
    } catch (const FileError&) {
        return {};
    }
    std::vector<Dependency> dependencies;
    std::istringstream lines(std::string(decl::Source("", std::move(text)).text()));
    for (std::string line; std::getline(lines, line);) {
        Dependency dependency;
        std::istringstream(line) >> dependency.name >> dependency.version;
        if (!dependency.name.empty()) {
            dependencies.push_back(std::move(dependency));
        }
    }
    return dependencies;
}

/// The .dpk and .dpkdir packages among some files. Each is named NAME_VERSION, and perhaps _CHECKSUM.
class Shelf {
public:
    explicit Shelf(std::span<const fs::path> files) {
        for (const fs::path& path : files) {
            if (is_of(path, Family::daemon)) {
                std::istringstream parts(own_name(path).stem().string());
                std::string name;
                std::string version;
                std::getline(std::getline(parts, name, '_'), version, '_');
                // A zip file beats a folder of the same version.
                by_name_[name].emplace(std::pair(version_key(version), !kind_of(path)->is_folder), path);
            }
        }
    }

    /// Null if there is none.
    [[nodiscard]] const fs::path* find(const Dependency& wanted) const {
        const auto named = by_name_.find(wanted.name);
        if (named == by_name_.end()) {
            return nullptr;
        }
        const std::vector<int> key = version_key(wanted.version);
        const auto found = std::find_if(named->second.rbegin(), named->second.rend(), [&](const auto& each) {
            return wanted.version.empty() || each.first.first == key;
        });
        return found != named->second.rend() ? &found->second : nullptr;
    }

    /// Of each name, the last name first.
    [[nodiscard]] std::vector<fs::path> newest() const {
        std::vector<fs::path> paths;
        paths.reserve(by_name_.size());
        for (const auto& [name, versions] : by_name_) {
            paths.push_back(versions.rbegin()->second);
        }
        std::ranges::reverse(paths);
        return paths;
    }

    /// What the package's DEPS file names, as far as it is here.
    [[nodiscard]] std::vector<fs::path> needs_of(const fs::path& package) const {
        std::vector<fs::path> needs;
        for (const Dependency& dependency : read_dependencies(package)) {
            if (const fs::path* found = find(dependency)) {
                needs.push_back(*found);
            }
        }
        return needs;
    }

    /// These packages and all that they need, the weakest first. The engine loads a package, and then each line of its
    /// DEPS in turn, and the first to have a file supplies it.
    [[nodiscard]] std::vector<fs::path> load(std::span<const fs::path> strongest_first) const {
        std::vector<fs::path> loaded;
        std::set<fs::path> seen;
        for (std::vector waiting(strongest_first.rbegin(), strongest_first.rend()); !waiting.empty();) {
            const fs::path package = std::move(waiting.back());
            waiting.pop_back();
            if (seen.insert(identity_of(package)).second) {
                loaded.push_back(package);
                const std::vector<fs::path> needs = needs_of(package);
                waiting.insert(waiting.end(), needs.rbegin(), needs.rend());
            }
        }
        std::ranges::reverse(loaded);
        return loaded;
    }

private:
    std::map<std::string, std::map<std::pair<std::vector<int>, bool>, fs::path>> by_name_;
};

bool is_package(const fs::path& path, bool is_folder) {
    const PackageKind* kind = kind_of(path);
    return kind != nullptr && kind->is_folder == is_folder && (kind->family != Family::quake || is_pak(path));
}

}  // namespace

bool is_archive(const fs::path& path) {
    return path.has_extension() && is_package(path, false);
}

bool is_package_folder(const fs::path& path) {
    return is_package(path, true);
}

std::vector<fs::path> in_load_order(std::span<const fs::path> packages) {
    std::vector<fs::path> ordered;
    std::ranges::copy_if(packages, std::back_inserter(ordered),
                         [](const fs::path& path) { return !is_of(path, Family::daemon); });
    std::ranges::sort(ordered, {}, [](const fs::path& path) {
        // Quake counts its files, so pak10 comes after pak9.
        const std::string name = decl::to_lower(path.filename().string());
        return is_of(path, Family::quake) ? std::tuple(false, name.size(), name)
                                          : std::tuple(true, std::size_t{}, name);
    });
    const Shelf shelf(packages);
    std::vector<fs::path> newest = shelf.newest();
    std::set<fs::path> needed;
    for (const fs::path& package : newest) {
        std::ranges::copy(shelf.needs_of(package), std::inserter(needed, needed.end()));
    }
    std::ranges::stable_partition(newest, [&](const fs::path& package) { return !needed.contains(package); });
    std::ranges::copy(shelf.load(newest), std::back_inserter(ordered));
    return ordered;
}

std::vector<fs::path> bases_of_package(const fs::path& package) {
    if (kind_of(package) == nullptr) {
        return {};
    }
    const fs::path beside = (package / "..").lexically_normal();
    if (!is_of(package, Family::daemon)) {
        return is_package_folder(package) ? std::vector{beside} : std::vector<fs::path>();
    }
    std::vector<fs::path> siblings;
    for (const fs::path& sibling : files_in(beside)) {
        if (std::error_code ignored; fs::is_directory(sibling, ignored) || fs::is_regular_file(sibling, ignored)) {
            siblings.push_back(sibling.lexically_normal());
        }
    }
    std::vector<fs::path> bases = Shelf(siblings).load({&package, 1});
    bases.pop_back();
    return bases;
}

void report_missing_packages(std::span<const fs::path> loaded, decl::Diagnostics& diagnostics) {
    const Shelf shelf(loaded);
    for (const fs::path& package : loaded) {
        if (!is_of(package, Family::daemon)) {
            continue;
        }
        for (const Dependency& dependency : read_dependencies(package)) {
            if (shelf.find(dependency) == nullptr) {
                const std::string version = dependency.version.empty() ? "VERSION" : dependency.version;
                diagnostics.add(rules::kMissingPackage, (package / kDependenciesFile).lexically_normal().string(),
                                decl::to_utf8(fmt::format("this package needs '{0}', which was not found; put "
                                                          "{0}_{1}.dpk or {0}_{1}.dpkdir beside it",
                                                          dependency.name, version)));
            }
        }
    }
}

}  // namespace formats
