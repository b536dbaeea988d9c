#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>

#include "bspc/compile.hpp"
#include "project/settings.hpp"

namespace bspc {

/// The .lin files of one compile. The first leak's is `STEM.lin`, and the others are `STEM_KIND-NUMBER.lin`, which
/// DarkRadiant lists with it.
class Pointfiles {
public:
    /// `first` is `STEM.lin`. Adds a note that names each file to the diagnostic that it explains. A fault whose rule
    /// is off gets no file, unless it is a leak.
    Pointfiles(std::filesystem::path first, std::filesystem::path map, const CompileResult& result,
               const Settings& settings, decl::Diagnostics& diagnostics);

    /// Also removes those of earlier compiles, which an editor would go on showing. Throws FileError.
    void write() const;

private:
    std::filesystem::path first_;
    std::filesystem::path map_;
    std::map<std::filesystem::path, std::string> files_;
    /// Whether the compile got far enough to know that the earlier ones are stale.
    bool is_conclusive_;
};

/// Those that compiles of the map have left, in order of name.
std::set<std::filesystem::path> pointfiles_on_disk(const std::filesystem::path& first,
                                                   const std::filesystem::path& map);

/// Removes what killed compiles of the map left while they were writing pointfiles.
void remove_temporary_pointfiles(const std::filesystem::path& first, const std::filesystem::path& map);

}  // namespace bspc
