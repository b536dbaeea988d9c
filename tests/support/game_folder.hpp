#pragma once

#include <filesystem>
#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

namespace support {

/// Each file's name and bytes.
using Files = std::vector<std::pair<std::string, std::string>>;

struct Outcome {
    int status = 0;
    std::string out;
    std::string err;
};

/// A temporary folder, removed with this object. Names are relative to it.
class GameFolder {
public:
    explicit GameFolder(const Files& files = {});
    GameFolder(std::initializer_list<Files::value_type> files) : GameFolder(Files(files)) {}
    GameFolder(const GameFolder&) = delete;
    GameFolder& operator=(const GameFolder&) = delete;
    ~GameFolder();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

    /// These make any missing folders.
    void write(const std::string& name, const std::string& bytes) const;
    void write_archive(const std::string& name, const Files& files) const;

    [[nodiscard]] std::string read(const std::string& name) const;
    [[nodiscard]] bool has(const std::string& name) const;

    /// Runs bspc in this process, with this as the current folder.
    [[nodiscard]] Outcome run(const std::vector<std::string>& arguments, const std::string& input = "") const;

private:
    std::filesystem::path path_;
};

}  // namespace support
