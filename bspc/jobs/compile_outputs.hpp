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

    struct File {
        OutputKind kind;
        std::filesystem::path path;
        std::string CompileResult::* bytes;
    };

    /// Those whose names are known before the compile, which the .aas files' are not.
    [[nodiscard]] const std::vector<File>& files() const { return files_; }

    /// The output that has this ending, such as `.cm`, whether it is written or not.
    [[nodiscard]] std::filesystem::path named(const std::string& ending) const;

    /// That of the first leak, which the others are named after.
    [[nodiscard]] const std::filesystem::path& pointfile() const { return pointfile_; }

    struct Contents {
        std::filesystem::path path;
        std::string_view bytes;
    };

    /// Each file to write, with a view of its part of the result.
    [[nodiscard]] std::vector<Contents> contents_of(const CompileResult& result) const;

    /// Those that this compile may replace.
    [[nodiscard]] std::vector<std::filesystem::path> aas_files_on_disk() const;

    /// For a compile that failed: files(), and aas_files_on_disk().
    [[nodiscard]] std::vector<std::filesystem::path> expected() const;

    /// For a compile that failed: a note on each earlier output that is still there.
    [[nodiscard]] decl::Diagnostics stale_files() const;

    /// Removes what killed compiles left while they were writing .aas files.
    void remove_temporary_aas_files() const;

private:
    [[nodiscard]] bool is_aas(const std::filesystem::path& file) const;

    std::vector<File> files_;
    /// For a stream, its whole name.
    std::filesystem::path stem_;
    std::filesystem::path pointfile_;
    bool is_stream_ = false;
    bool has_aas_ = false;
};

/// Replaces none of the files unless all can be written. Throws FileError.
void write_together(std::span<const CompileOutputs::Contents> files);

}  // namespace bspc
