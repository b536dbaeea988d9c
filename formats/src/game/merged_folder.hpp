#pragma once

#include <atomic>
#include <map>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "decl/text.hpp"
#include "formats/files.hpp"
#include "formats/game_files.hpp"
#include "platform/files.hpp"

namespace formats {

struct TextHash {
    using is_transparent = void;  // NOLINT(readability-identifier-naming): the standard library's name
    std::size_t operator()(std::string_view text) const { return std::hash<std::string_view>{}(text); }
};

template <typename T>
using ByLowerCaseName = std::unordered_map<std::string, T, TextHash, std::equal_to<>>;

/// Whether it is a link to a folder that holds it, under which the same files would have names without end.
inline bool leads_back(const std::filesystem::directory_entry& entry) {
    std::error_code ignored;
    if (!platform::is_link(entry)) {
        return false;
    }
    for (std::filesystem::path above = entry.path(); above.has_relative_path();) {
        above = above.parent_path();
        if (std::filesystem::equivalent(above, entry.path(), ignored)) {
            return true;
        }
    }
    return false;
}

/// One folder of the game: all the folders of that name, on disk and in archives, merged.
struct Folder {
    struct OnDisk {
        std::size_t layer;
        std::filesystem::path path;
        std::string prefix;  ///< Its name within the game, and a slash.
        std::optional<std::size_t> package;
    };

    ByLowerCaseName<GameFile> files;
    ByLowerCaseName<std::unique_ptr<Folder>> folders;
    std::vector<GameFile> overridden;
    std::vector<OnDisk> unread;
    std::multimap<std::string, std::filesystem::path, std::less<>> refused_links;  ///< By name, in lower case.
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
            return std::tuple(each.layer, !each.package, each.package, std::string_view(each.name));
        };
        const auto [place, is_first] = files.try_emplace(decl::to_lower(name), file);
        if (!is_first) {
            overridden.push_back(rank(place->second) < rank(file) ? std::exchange(place->second, file) : file);
        }
    }

    /// Throws FileError, since a folder that is passed over would make its files seem to be missing.
    void read_from_disk(std::span<const LinkTargets> links_by_layer, std::vector<std::filesystem::path>& places) {
        for (const OnDisk& source : unread) {
            places.push_back(source.path);
            std::error_code error;
            for (std::filesystem::directory_iterator entry(source.path, error);
                 !error && entry != std::filesystem::directory_iterator(); entry.increment(error)) {
                const std::string name = entry->path().filename().string();
                std::error_code dangling;
                const LinkTargets& links = links_by_layer[source.layer];
                if (!links.anywhere && platform::is_link(*entry) && leads_out_of(entry->path(), links.folders)) {
                    refused_links.emplace(decl::to_lower(name), entry->path().lexically_normal());
                } else if (entry->is_directory(dangling) && !leads_back(*entry)) {
                    subfolder(name).unread.push_back(
                        {source.layer, entry->path(), source.prefix + name + '/', source.package});
                } else if (entry->is_regular_file(dangling)) {
                    offer(name, {.name = source.prefix + name,
                                 .location = entry->path().lexically_normal(),
                                 .layer = source.layer,
                                 .package = source.package});
                }
            }
            if (error) {
                throw FileError(source.path, "cannot read this folder: " + error.message());
            }
        }
        unread.clear();
    }
};

}  // namespace formats
