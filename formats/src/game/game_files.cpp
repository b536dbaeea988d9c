#include "formats/game_files.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <set>
#include <utility>

#include "archive.hpp"
#include "decl/text.hpp"
#include "formats/files.hpp"
#include "merged_folder.hpp"
#include "outside_files.hpp"
#include "packages.hpp"

namespace formats {
namespace {

namespace fs = std::filesystem;

/// Removes the first part of a path and returns it, or nothing at the end. `.` and empty parts are passed over.
std::string_view take_part(std::string_view& path) {
    while (!path.empty()) {
        const auto length = static_cast<std::size_t>(
            std::ranges::find_if(path, [](char c) { return c == '/' || c == '\\' || c == ':'; }) - path.begin());
        const std::string_view part = path.substr(0, length);
        path.remove_prefix(std::min(length + 1, path.size()));
        if (!part.empty() && part != ".") {
            return part;
        }
    }
    return {};
}

void sort_by_name(std::vector<const GameFile*>& files) {
    std::ranges::sort(files, [](const GameFile* a, const GameFile* b) {
        const auto lower = [](char c) { return static_cast<unsigned char>(decl::to_lower(c)); };
        return std::ranges::lexicographical_compare(a->name, b->name, {}, lower, lower);
    });
}

}  // namespace

struct GameFiles::State {
    std::mutex mutex;
    Folder root;
    std::vector<std::unique_ptr<Archive>> archives;
    /// The archives and the package folders, in the order of loading.
    std::vector<fs::path> packages;
    /// The identities of the layers that are folders.
    std::vector<fs::path> folder_layers;
    std::map<std::string, std::optional<GameFile>> outside;
    std::vector<std::string> packed_names;
    std::vector<fs::path> places;
    std::vector<LinkTargets> links_by_layer;
    std::set<fs::path> refused_links;

    const GameFile* find_outside_layers(const std::string& name);
    void take_packages(Folder& folder, std::size_t layer, std::vector<fs::path>& found);
    void add_archive(std::unique_ptr<Archive> archive, std::size_t layer, decl::Diagnostics& diagnostics);
    void add_folder(const fs::path& path, std::size_t layer, decl::Diagnostics& diagnostics);

    void complete(Folder& folder) {
        if (!folder.is_complete) {
            const std::scoped_lock lock(mutex);
            folder.read_from_disk(links_by_layer, places);
            folder.is_complete = true;
        }
    }

    /// Notes the folder's refused links that have this name, or with no name all but the hidden ones.
    void note_refused_links(const Folder& folder, std::string_view name = {}) {
        const auto& links = folder.refused_links;
        const auto [first, last] = name.empty() ? std::pair(links.begin(), links.end()) : links.equal_range(name);
        for (auto link = first; link != last; ++link) {
            if (const std::scoped_lock lock(mutex); !name.empty() || !link->first.starts_with('.')) {
                refused_links.insert(link->second);
            }
        }
    }

    /// The folder that holds the last part of a path, and that part. The path is in lower case. `..` is in no folder,
    /// so it leads nowhere.
    std::pair<const Folder*, std::string_view> walk(std::string_view rest) {
        Folder* folder = &root;
        for (std::string_view part = take_part(rest);;) {
            complete(*folder);
            if (!part.empty()) {
                note_refused_links(*folder, part);
            }
            const std::string_view next = take_part(rest);
            if (next.empty()) {
                return {folder, part};
            }
            const auto found = folder->folders.find(part);
            if (found == folder->folders.end()) {
                return {nullptr, {}};
            }
            folder = found->second.get();
            part = next;
        }
    }
};

void GameFiles::State::add_archive(std::unique_ptr<Archive> archive, std::size_t layer,
                                   decl::Diagnostics& diagnostics) {
    constexpr std::size_t kDeepest = 64;
    for (std::uint64_t index = 0; index < archive->size(); ++index) {
        const std::string_view written = archive->name(index);
        std::vector<std::string_view> parts;
        for (std::string_view rest = written, part = take_part(rest); !part.empty(); part = take_part(rest)) {
            parts.push_back(part);
        }
        if (parts.empty() || written.ends_with('/') || written.ends_with('\\')) {
            continue;
        }
        if (parts.size() > kDeepest) {
            diagnostics.add(rules::kBadArchive, archive->path().string(),
                            "'" + std::string(written) + "' is left out, because its path has " +
                                std::to_string(parts.size()) + " parts; the limit is " + std::to_string(kDeepest));
            continue;
        }
        if (std::ranges::count(parts, "..") > 0) {
            diagnostics.add(rules::kBadArchive, archive->path().string(),
                            "'" + std::string(written) + "' is left out, because it is no path within a game");
            continue;
        }
        Folder* folder = &root;
        std::string name;
        for (const std::string_view part : std::span(parts).first(parts.size() - 1)) {
            folder = &folder->subfolder(part);
            name.append(part).append("/");
        }
        name += parts.back();
        folder->offer(parts.back(), {name, archive->path() / name, layer, archives.size(), index, packages.size()});
        packed_names.push_back(std::move(name));
    }
    packages.push_back(archive->path());
    archives.push_back(std::move(archive));
}

/// Finds the packages that lie directly in one of a layer's folders, and takes those that are folders out of the tree.
void GameFiles::State::take_packages(Folder& folder, std::size_t layer, std::vector<fs::path>& found) {
    folder.read_from_disk(links_by_layer, places);
    for (const auto& [name, link] : folder.refused_links) {
        if (is_archive(name) || is_package_folder(name)) {
            refused_links.insert(link);
        }
    }
    for (const auto& [name, file] : folder.files) {
        if (file.layer == layer && is_archive(file.location)) {
            found.push_back(file.location);
        }
    }
    for (const auto& [name, subfolder] : folder.folders) {
        if (is_package_folder(name)) {
            for (const Folder::OnDisk& on_disk : std::exchange(subfolder->unread, {})) {
                found.push_back(on_disk.path.lexically_normal());
            }
        }
    }
}

void GameFiles::State::add_folder(const fs::path& path, std::size_t layer, decl::Diagnostics& diagnostics) {
    root.unread.push_back({layer, path, ""});
    std::vector<fs::path> found;
    take_packages(root, layer, found);
    // Daemon keeps its packages there.
    if (const auto pkg = root.folders.find("pkg"); pkg != root.folders.end()) {
        take_packages(*pkg->second, layer, found);
    }
    // A package that is also a layer is loaded in that layer's place.
    std::erase_if(found, [&](const fs::path& package) {
        return is_package_folder(package) && std::ranges::count(folder_layers, identity_of(package)) > 0;
    });
    for (const fs::path& package : in_load_order(found)) {
        if (is_package_folder(package)) {
            root.unread.push_back({layer, package, "", packages.size()});
            packages.push_back(package);
            root.read_from_disk(links_by_layer, places);
            continue;
        }
        places.push_back(package);
        try {
            // The engines load an add-on only when a map asks for it.
            if (std::unique_ptr<Archive> archive = open_archive(package); !archive->find("addon.conf")) {
                add_archive(std::move(archive), layer, diagnostics);
            }
        } catch (const FileError& error) {
            diagnostics.add(rules::kBadArchive, error.path().string(), error.what());
        }
    }
}

const GameFile* GameFiles::State::find_outside_layers(const std::string& name) {
    const std::scoped_lock lock(mutex);
    const auto [entry, is_new] = outside.try_emplace(name);
    for (auto folder = folder_layers.rbegin(); is_new && !entry->second && folder != folder_layers.rend(); ++folder) {
        if (const std::optional<fs::path> location = find_outside(*folder, name, places)) {
            entry->second = GameFile{.name = name, .location = *location, .is_outside = true};
        }
    }
    return entry->second ? &*entry->second : nullptr;
}

GameFiles::GameFiles(std::span<const fs::path> layers, decl::Diagnostics& diagnostics, const LinkTargets& links)
    : state_(std::make_shared<State>()) {
    state_->links_by_layer.assign(layers.size(), links);
    for (const fs::path& layer : layers) {
        if (std::error_code ignored; !fs::is_regular_file(layer, ignored)) {
            state_->folder_layers.push_back(identity_of(layer));
        }
    }
    for (std::size_t layer = 0; layer < layers.size(); ++layer) {
        state_->links_by_layer[layer].folders.push_back(layers[layer]);
        if (std::error_code ignored; fs::is_regular_file(layers[layer], ignored)) {
            state_->places.push_back(layers[layer]);
            state_->add_archive(open_archive(layers[layer]), layer, diagnostics);
        } else {
            state_->add_folder(layers[layer], layer, diagnostics);
            state_->packages.push_back(layers[layer]);
        }
    }
    report_missing_packages(state_->packages, diagnostics);
}

GameFiles GameFiles::watched_by(FileWatcher watcher) const {
    GameFiles copy = *this;
    copy.watcher_ = std::make_shared<FileWatcher>(std::move(watcher));
    return copy;
}

GameFiles GameFiles::with_maker(FileMaker maker) const {
    GameFiles copy = *this;
    copy.maker_ = std::make_shared<FileMaker>(std::move(maker));
    return copy;
}

const GameFile* GameFiles::find(std::string_view name) const {
    const GameFile* file = nullptr;
    const std::string lower_case = decl::to_lower(name);
    if (const auto [folder, last] = state_->walk(lower_case); folder != nullptr) {
        const auto found = folder->files.find(last);
        file = found == folder->files.end() ? nullptr : &found->second;
    }
    if (file == nullptr && may_be_outside(lower_case)) {
        file = state_->find_outside_layers(lower_case);
    }
    if (watcher_ && watcher_->on_find) {
        watcher_->on_find(name, file);
    }
    return file != nullptr ? file : find_made(name);
}

const GameFile* GameFiles::find_made(std::string_view name) const {
    return maker_ ? maker_->find(name) : nullptr;
}

std::string GameFiles::name_for(const fs::path& place) const {
    const std::vector<fs::path>& folders = state_->folder_layers;
    return folders.empty() ? "" : identity_of(place).lexically_relative(folders.back()).generic_string();
}

decl::FindFile GameFiles::finder() const {
    return [game = *this](std::string_view name) {
        const GameFile* file = game.find(name);
        return file != nullptr ? std::optional<std::string_view>(file->name) : std::nullopt;
    };
}

std::vector<const GameFile*> GameFiles::list(std::string_view folder) const {
    std::vector<const GameFile*> files;
    if (const Folder* found = state_->walk(decl::to_lower(folder) + "/*").first) {
        state_->note_refused_links(*found);
        for (const auto& [name, file] : found->files) {
            files.push_back(&file);
        }
    }
    sort_by_name(files);
    return files;
}

std::vector<const GameFile*> GameFiles::list_packed() const {
    std::vector<const GameFile*> files;
    for (const std::string& name : state_->packed_names) {
        if (const GameFile* file = find(name); file != nullptr && file->archive) {
            files.push_back(file);
        }
    }
    sort_by_name(files);
    files.erase(std::unique(files.begin(), files.end()), files.end());
    return files;
}

std::vector<const GameFile*> GameFiles::list_all() const {
    std::vector<const GameFile*> files;
    for (std::vector<Folder*> waiting{&state_->root}; !waiting.empty();) {
        Folder& folder = *waiting.back();
        waiting.pop_back();
        state_->complete(folder);
        state_->note_refused_links(folder);
        for (const auto& [name, file] : folder.files) {
            if (!name.starts_with('.')) {
                files.push_back(&file);
            }
        }
        for (const auto& [name, subfolder] : folder.folders) {
            if (!name.starts_with('.')) {
                waiting.push_back(subfolder.get());
            }
        }
    }
    sort_by_name(files);
    return files;
}

std::vector<GameFile> GameFiles::overridden_by(const GameFile& file) const {
    std::vector<GameFile> hidden;
    if (const Folder* folder = state_->walk(decl::to_lower(file.name)).first) {
        std::ranges::copy_if(folder->overridden, std::back_inserter(hidden),
                             [&](const GameFile& other) { return decl::equals_ignoring_case(other.name, file.name); });
    }
    return hidden;
}

std::vector<fs::path> GameFiles::places() const {
    const std::scoped_lock lock(state_->mutex);
    return state_->places;
}

std::vector<fs::path> GameFiles::refused_links() const {
    const std::scoped_lock lock(state_->mutex);
    return {state_->refused_links.begin(), state_->refused_links.end()};
}

std::string GameFiles::read(const GameFile& file) const {
    if (file.made_from != nullptr) {
        return maker_->read(file);
    }
    std::string bytes;
    if (file.archive) {
        const std::scoped_lock lock(state_->mutex);
        bytes = state_->archives.at(*file.archive)->read(file.index_in_archive);
    } else {
        bytes = read_file(file.location);
    }
    if (watcher_ && watcher_->on_read) {
        watcher_->on_read(file, bytes);
    }
    return bytes;
}

std::span<const decl::Rule> rules::game_file_rules() {
    static constexpr std::array kAll{kFileAccess, kBadArchive, kMissingPackage};
    return kAll;
}

}  // namespace formats
