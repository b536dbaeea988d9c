#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace formats {

inline constexpr std::uint64_t kMostArchiveEntries = 1'000'000;

/// A zip file or a Quake .pak, open for reading. One thread at a time may use it. Its functions throw FileError.
class Archive {
public:
    explicit Archive(std::filesystem::path path) : path_(std::move(path)) {}
    Archive(const Archive&) = delete;
    Archive& operator=(const Archive&) = delete;
    virtual ~Archive() = default;

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] virtual std::uint64_t size() const = 0;
    [[nodiscard]] virtual std::string_view name(std::uint64_t index) const = 0;
    /// A link gives the bytes of the entry that it leads to.
    [[nodiscard]] virtual std::string read(std::uint64_t index) const = 0;

    /// The first entry of that name, in any letter case.
    [[nodiscard]] std::optional<std::uint64_t> find(std::string_view wanted) const;

protected:
    [[noreturn]] void refuse(const std::string& reason) const;
    [[noreturn]] void refuse_entry(std::uint64_t index, const std::string& reason) const;
    void check_entry_count(std::uint64_t entries) const;
    /// Entries may share their bytes, so only the sum of their sizes tells what an archive unpacks to.
    void check_unpacked_size(std::uint64_t bytes) const;

private:
    std::filesystem::path path_;
};

/// Whether the file starts as a Quake .pak does. Other programs use that extension too.
bool is_pak(const std::filesystem::path& path);

/// The first bytes pick the format.
std::unique_ptr<Archive> open_archive(const std::filesystem::path& path);
std::unique_ptr<Archive> open_pak(const std::filesystem::path& path);
std::unique_ptr<Archive> open_zip(const std::filesystem::path& path);

}  // namespace formats
