#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "bspc/compile.hpp"

namespace bspc::cli {

/// The files that one compile writes.
class CompileOutputs {
public:
    /// `requested` is the value of -o: a file, whose folder and stem the others take, or a folder.
    /// Throws UsageError if an output would replace a map.
    CompileOutputs(const std::filesystem::path& map, const std::optional<std::string>& requested,
                   const CompileOptions& options);

    /// Writes the outputs of a compile that succeeded. Returns notes on earlier outputs that are now out of date.
    /// Throws FileError.
    [[nodiscard]] decl::Diagnostics write(const CompileResult& result) const;

    /// As "a.bmap, a.proc".
    [[nodiscard]] std::string names() const;

    /// That of the first leak, which the others are named after.
    [[nodiscard]] const std::filesystem::path& pointfile() const { return pointfile_; }

    struct File {
        std::filesystem::path path;
        std::string CompileResult::* bytes;
    };

    [[nodiscard]] const std::vector<File>& files() const { return files_; }

private:
    std::vector<File> files_;
    std::filesystem::path pointfile_;
};

}  // namespace bspc::cli
