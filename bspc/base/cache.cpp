#include "bspc/cache.hpp"

#include <algorithm>
#include <chrono>
#include <utility>
#include <vector>

#include "base/build_identity.hpp"
#include "formats/files.hpp"
#include "platform/files.hpp"

namespace bspc {
namespace {

namespace fs = std::filesystem;

/// The digits of a hash. An entry's name is one, and its file ends with another.
constexpr std::size_t kDigits = 32;

/// No living compiler takes this long to write an entry.
constexpr std::chrono::hours kAbandonedAfter{1};

std::string name_of(const Hash& key) {
    return to_hex(hash_of(to_hex(build_identity()) + to_hex(key)));
}

/// Covers the name too, so that one entry cannot pass for another.
std::string checksum(const std::string& name, std::string_view bytes) {
    return to_hex(hash_of(name + to_hex(hash_of(bytes))));
}

bool is_entry(std::string_view name) {
    return name.size() == kDigits && name.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

/// Nothing if the file is missing, or is not a whole entry.
std::optional<std::string> read_entry(const fs::path& path) {
    std::string bytes;
    try {
        bytes = formats::read_file(path);
    } catch (const formats::FileError&) {
        return std::nullopt;
    }
    const std::size_t size = bytes.size() - std::min(bytes.size(), kDigits);
    if (bytes.substr(size) != checksum(path.filename().string(), std::string_view(bytes).substr(0, size))) {
        return std::nullopt;
    }
    bytes.resize(size);
    return bytes;
}

}  // namespace

Cache::Cache(const fs::path& folder, std::uint64_t most_bytes) : folder_(folder / "entries"), most_bytes_(most_bytes) {}

std::optional<std::string> Cache::load(const Hash& key) {
    const fs::path path = folder_ / name_of(key);
    std::optional<std::string> bytes = read_entry(path);
    if (std::error_code ignored; bytes) {
        platform::set_write_time(path, fs::file_time_type::clock::now());
    } else if (fs::exists(path, ignored)) {
        fs::remove(path, ignored);
    }
    ++(bytes ? hits_ : misses_);
    return bytes;
}

void Cache::store(const Hash& key, std::string bytes) {
    has_grown_ = true;
    if (bytes.size() + kDigits > most_bytes_) {
        return;
    }
    const std::string name = name_of(key);
    bytes += checksum(name, bytes);
    try {
        formats::write_file_atomically(folder_ / name, bytes);
    } catch (const formats::FileError& error) {
        const std::scoped_lock lock(mutex_);
        fault_ = error.what();
    }
}

void Cache::trim() {
    if (!has_grown_.exchange(false)) {
        return;
    }
    struct Entry {
        fs::file_time_type used;
        std::uintmax_t size;
        fs::path path;
    };
    std::vector<Entry> entries;
    std::error_code error;
    std::error_code ignored;
    for (fs::directory_iterator file(folder_, error); !error && file != fs::directory_iterator();
         file.increment(error)) {
        // Another process may be trimming too.
        std::error_code no_size;
        Entry entry{platform::write_time(file->path()), file->file_size(no_size), file->path()};
        const std::string name = entry.path.filename().string();
        if (no_size) {
            continue;
        }
        if (is_entry(name)) {
            entries.push_back(std::move(entry));
        } else if (is_entry(formats::output_of_temporary(name).value_or("").string()) &&
                   entry.used < fs::file_time_type::clock::now() - kAbandonedAfter) {
            fs::remove(entry.path, ignored);
        }
    }
    std::ranges::sort(entries, std::greater{}, &Entry::used);
    std::uint64_t total = 0;
    for (const Entry& entry : entries) {
        total += entry.size;
        // Another program's file may have such a name too, but not the checksum.
        if (total > most_bytes_ && read_entry(entry.path)) {
            fs::remove(entry.path, ignored);
        }
    }
}

std::optional<std::string> Cache::take_fault() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(fault_, std::nullopt);
}

}  // namespace bspc
