#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

struct zip;

namespace formats {

/// A zip file, open for reading. One thread at a time may use it. Its functions throw FileError.
class Archive {
public:
    explicit Archive(std::filesystem::path path);

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] std::uint64_t size() const;
    [[nodiscard]] std::string_view name(std::uint64_t index) const;
    [[nodiscard]] bool contains(const char* name) const;
    [[nodiscard]] std::string read(std::uint64_t index) const;

private:
    std::filesystem::path path_;
    std::unique_ptr<zip, void (*)(zip*)> zip_;
};

}  // namespace formats
