#include "formats/game_files.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <map>
#include <mutex>
#include <set>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "archive.hpp"
#include "decl/text.hpp"
#include "formats/files.hpp"

namespace formats {
namespace {

namespace fs = std::filesystem;

struct TextHash {
    using is_transparent = void;  // NOLINT(readability-identifier-naming): the standard library's name
    std::size_t operator()(std::string_view text) const { return std::hash<std::string_view>{}(text); }
};

template <typename T>
using ByLowerCaseName = std::unordered_map<std::string, T, TextHash, std::equal_to<>>;

/// Whether it is a link to a folder that holds it, under which the same files would have names without end.
bool leads_back(const fs::directory_entry& entry) {
    std::error_code ignored;
    if (!entry.is_symlink(ignored)) {
        return false;
    }
    for (fs::path above = entry.path(); above.has_relative_path();) {
        above = above.parent_path();
        if (fs::equivalent(above, entry.path(), ignored)) {
            return true;
        }
    }
    return false;
}

/// One folder of the game: all the folders of that name, on disk and in archives, merged.
struct Folder {
    struct OnDisk {
        std::size_t layer;
        fs::path path;
        std::string prefix;  ///< Its name within the game, and a slash.
    };

    ByLowerCaseName<GameFile> files;
    ByLowerCaseName<std::unique_ptr<Folder>> folders;
    std::vector<GameFile> overridden;
    std::vector<OnDisk> unread;
    std::multimap<std::string, fs::path, std::less<>> refused_links;  ///< By name, in lower case.
    std::atomic<bool> is_complete = false;  ///< It will not change again, so it may be read without the lock.

    Folder& subfolder(std::string_view name) {
        std::unique_ptr<Folder>& folder = folders[decl::to_lower(name)];
        if (!folder) {
            folder = std::make_unique<Folder>();
        }
        return *folder;
    }

    /// Of names that differ only in case, the one with more in lower case wins, as it does in the engines.
    void offer(std::string_view name, const GameFile& file) {
        const auto rank = [](const GameFile& each) {
            return std::tuple(each.layer, !each.archive, each.archive, std::string_view(each.name));
        };
        const auto [place, is_first] = files.try_emplace(decl::to_lower(name), file);
        if (!is_first) {
            overridden.push_back(rank(place->second) < rank(file) ? std::exchange(place->second, file) : file);
        }
    }

    /// Throws FileError, since a folder that is passed over would make its files seem to be missing.
    void read_from_disk(std::span<const LinkTargets> links_by_layer, std::vector<fs::path>& places) {
        for (const OnDisk& source : unread) {
            places.push_back(source.path);
            std::error_code error;
            for (fs::directory_iterator entry(source.path, error); !error && entry != fs::directory_iterator();
                 entry.increment(error)) {
                const std::string name = entry->path().filename().string();
                std::error_code dangling;
                const LinkTargets& links = links_by_layer[source.layer];
                if (!links.anywhere && entry->is_symlink(dangling) && leads_out_of(entry->path(), links.folders)) {
                    refused_links.emplace(decl::to_lower(name), entry->path().lexically_normal());
                } else if (entry->is_directory(dangling) && !leads_back(*entry)) {
                    subfolder(name).unread.push_back({source.layer, entry->path(), source.prefix + name + '/'});
                } else if (entry->is_regular_file(dangling)) {
                    offer(name, {source.prefix + name, entry->path().lexically_normal(), source.layer});
                }
            }
            if (error) {
                throw FileError(source.path, "cannot read this folder: " + error.message());
            }
        }
        unread.clear();
    }
};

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
    std::vector<Archive> archives;
    std::vector<std::string> packed_names;
    std::vector<fs::path> places;
    std::vector<LinkTargets> links_by_layer;
    std::set<fs::path> refused_links;

    void add_archive(Archive archive, std::size_t layer, decl::Diagnostics& diagnostics);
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

void GameFiles::State::add_archive(Archive archive, std::size_t layer, decl::Diagnostics& diagnostics) {
    constexpr std::size_t kDeepest = 64;
    for (std::uint64_t index = 0; index < archive.size(); ++index) {
        const std::string_view written = archive.name(index);
        std::vector<std::string_view> parts;
        for (std::string_view rest = written, part = take_part(rest); !part.empty(); part = take_part(rest)) {
            parts.push_back(part);
        }
        if (parts.empty() || written.ends_with('/') || written.ends_with('\\')) {
            continue;
        }
        if (std::ranges::count(parts, "..") > 0 || parts.size() > kDeepest) {
            diagnostics.add(rules::kBadArchive, archive.path().string(),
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
        folder->offer(parts.back(), {name, archive.path() / name, layer, archives.size(), index});
        packed_names.push_back(std::move(name));
    }
    archives.push_back(std::move(archive));
}

void GameFiles::State::add_folder(const fs::path& path, std::size_t layer, decl::Diagnostics& diagnostics) {
    root.unread.push_back({layer, path, ""});
    root.read_from_disk(links_by_layer, places);
    for (const auto& [name, link] : root.refused_links) {
        if (is_archive(name)) {
            refused_links.insert(link);
        }
    }
    std::vector<const GameFile*> found;
    for (const auto& [name, file] : root.files) {
        if (file.layer == layer && is_archive(name)) {
            found.push_back(&file);
        }
    }
    sort_by_name(found);
    for (const GameFile* file : found) {
        places.push_back(file->location);
        try {
            // The engines load an add-on only when a map asks for it.
            if (Archive archive(file->location); !archive.contains("addon.conf")) {
                add_archive(std::move(archive), layer, diagnostics);
            }
        } catch (const FileError& error) {
            diagnostics.add(rules::kBadArchive, error.path().string(), error.what());
        }
    }
}

GameFiles::GameFiles(std::span<const fs::path> layers, decl::Diagnostics& diagnostics, const LinkTargets& links)
    : state_(std::make_shared<State>()) {
    state_->links_by_layer.assign(layers.size(), links);
    for (std::size_t layer = 0; layer < layers.size(); ++layer) {
        state_->links_by_layer[layer].folders.push_back(layers[layer]);
        if (std::error_code ignored; fs::is_regular_file(layers[layer], ignored)) {
            state_->places.push_back(layers[layer]);
            state_->add_archive(Archive(layers[layer]), layer, diagnostics);
        } else {
            state_->add_folder(layers[layer], layer, diagnostics);
        }
    }
}

GameFiles GameFiles::watched_by(FileWatcher watcher) const {
    GameFiles copy = *this;
    copy.watcher_ = std::make_shared<FileWatcher>(std::move(watcher));
    return copy;
}

const GameFile* GameFiles::find(std::string_view name) const {
    const GameFile* file = nullptr;
    const std::string lower_case = decl::to_lower(name);
    if (const auto [folder, last] = state_->walk(lower_case); folder != nullptr) {
        const auto found = folder->files.find(last);
        file = found == folder->files.end() ? nullptr : &found->second;
    }
    if (watcher_ && watcher_->on_find) {
        watcher_->on_find(name, file);
    }
    return file;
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
    std::string bytes;
    if (file.archive) {
        const std::scoped_lock lock(state_->mutex);
        bytes = state_->archives.at(*file.archive).read(file.index_in_archive);
    } else {
        bytes = read_file(file.location);
    }
    if (watcher_ && watcher_->on_read) {
        watcher_->on_read(file, bytes);
    }
    return bytes;
}

std::span<const decl::Rule> rules::game_file_rules() {
    static constexpr std::array kAll{kFileAccess, kBadArchive};
    return kAll;
}

}  // namespace formats
