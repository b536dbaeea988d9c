#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "project/output_guard.hpp"

namespace bspc {

/// The files that one compile writes.
class CompileOutputs {
public:
    /// `requested` is the value of -o: a file, whose folder and stem the others take, or a folder.
    /// Throws UsageError if an output would replace a file of another kind.
    CompileOutputs(const std::filesystem::path& map, const std::optional<std::filesystem::path>& requested,
                   const CompileOptions& options, const Settings& settings);

    /// Throws FileError.
    void write(const CompileResult& result) const;

    /// For a compile that failed: a note on each earlier output that is still there.
    [[nodiscard]] decl::Diagnostics stale_files() const;

    /// As "a.bmap, a.proc".
    [[nodiscard]] std::string names() const;

    /// That of the first leak, which the others are named after.
    [[nodiscard]] const std::filesystem::path& pointfile() const { return pointfile_; }

    struct File {
        OutputKind kind;
        std::filesystem::path path;
        std::string CompileResult::* bytes;
    };

    [[nodiscard]] const std::vector<File>& files() const { return files_; }

private:
    std::vector<File> files_;
    std::filesystem::path pointfile_;
};

}  // namespace bspc
