#pragma once

#include "project/asset_graph.hpp"
#include "project/map_operands.hpp"

namespace bspc {

/// What some maps of one game use, with what its keep-lists name.
class Survey {
public:
    /// With no operands, the maps are all the levels of the current folder's game. With `covers_folders`, a folder
    /// also stands for the levels that a compile of it leaves out. Reports faults to the workspace.
    /// Throws UsageError and FileError.
    Survey(Workspace& workspace, std::span<const std::string> operands, bool covers_folders);

    /// If not, something could not be read, and what it uses would pass for orphans and be left out of a pack.
    [[nodiscard]] bool is_complete() const { return is_complete_; }

    [[nodiscard]] const Settings& settings() const { return *settings_; }
    /// Each asset comes after its user.
    [[nodiscard]] std::span<const Asset> used() const { return used_; }

    /// The loose files of the game's own folders, and the declarations in them, that nothing uses.
    [[nodiscard]] std::vector<Asset> orphans() const;

    struct Pack {
        std::string bytes;
        std::size_t files = 0;
        std::size_t missing = 0;
        /// Files that the maps use, but that belong to a base game or are hidden.
        std::size_t left_out = 0;
    };

    /// An archive of the maps and the files that they use. Nothing if it would not compile as the game does, which is
    /// reported. Throws UsageError and FileError.
    [[nodiscard]] std::optional<Pack> pack(Report& report) const;

private:
    [[nodiscard]] bool is_own(const formats::GameFile& file) const;
    void check_winners(const std::set<std::string>& names, Report& report) const;
    void check_engine_files(const std::set<std::string>& names, Report& report) const;

    std::vector<MapOperand> maps_;
    /// By the map's name.
    std::map<std::string, std::uint32_t> checksums_;
    const Settings* settings_;
    formats::GameFiles game_;
    decl::Diagnostics diagnostics_;
    AssetGraph graph_;
    std::span<const Asset> used_;
    bool is_complete_ = false;
};

}  // namespace bspc
