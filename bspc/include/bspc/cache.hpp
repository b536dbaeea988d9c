#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <mutex>
#include <optional>
#include <string>

#include "bspc/hash.hpp"

namespace bspc {

/// Results on disk, by the hash of what they were made from. Any number of threads and processes may share a folder,
/// and may be killed at any moment. A build of the compiler sees only its own entries. Nothing here throws for a fault
/// of the disk: a cache that does not work is a cache that is empty.
class Cache {
public:
    /// The folder is made when the first entry is stored.
    Cache(const std::filesystem::path& folder, std::uint64_t most_bytes);

    /// An entry that is damaged is removed.
    [[nodiscard]] std::optional<std::string> load(const Hash& key);
    void store(const Hash& key, std::string bytes);

    /// If anything has been stored since the last call, removes the entries that were used longest ago until the rest
    /// are within the limit, and what killed processes left half written. It removes no other file.
    void trim();

    /// How many loads have found an entry, and how many have not.
    [[nodiscard]] std::uint64_t hits() const { return hits_; }
    [[nodiscard]] std::uint64_t misses() const { return misses_; }

    /// Why an entry could not be stored, if there has been one since the last call.
    [[nodiscard]] std::optional<std::string> take_fault();

    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

private:
    std::filesystem::path folder_;
    std::uint64_t most_bytes_;
    std::atomic<std::uint64_t> hits_ = 0;
    std::atomic<std::uint64_t> misses_ = 0;
    std::atomic<bool> has_grown_ = false;
    std::mutex mutex_;
    std::optional<std::string> fault_;
};

}  // namespace bspc
