#pragma once

#include <filesystem>
#include <future>
#include <optional>
#include <set>
#include <vector>

#include "decl/diagnostics.hpp"
#include "options/options.hpp"

namespace bspc::lsp {

/// Finds the faults of saved maps that take a compile. That can last seconds, so it is done on another
/// thread, for one map at a time, and shares nothing with the server.
class MapChecks {
public:
    struct Result {
        std::filesystem::path map;
        std::vector<decl::Diagnostic> faults;  ///< Those that the map's text alone does not show.
        /// The files and folders that the compile read, such as wads, prefabs and models.
        std::set<std::filesystem::path> inputs;
    };

    explicit MapChecks(std::vector<options::Assignment> given) : given_(std::move(given)) {}

    void request(const std::filesystem::path& map) { waiting_.insert(map); }
    void cancel(const std::filesystem::path& map) { waiting_.erase(map); }
    [[nodiscard]] bool is_busy() const { return running_.valid() || !waiting_.empty(); }

    /// Starts the next check if it can. Returns one that has finished, unless its map has been requested again since.
    std::optional<Result> poll();

private:
    std::vector<options::Assignment> given_;
    std::set<std::filesystem::path> waiting_;
    std::future<Result> running_;
};

}  // namespace bspc::lsp
