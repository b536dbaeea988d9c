#pragma once

#include <optional>
#include <span>
#include <string>

#include "navigation/pathfinder.hpp"

namespace bspc::cli {

/// Answers `bspc query`'s questions about paths. The mesh is loaded for the first of them.
class PathAnswers {
public:
    /// The map must outlive this. With no agent's name, it uses the map's first.
    PathAnswers(const bmap::Map& map, std::string agent) : map_(map), agent_(std::move(agent)) {}
    PathAnswers(const PathAnswers&) = delete;
    PathAnswers& operator=(const PathAnswers&) = delete;

    /// Why there are no answers, or empty if there are.
    std::string_view why_none();

    /// A line of JSON for the two points, once why_none() has come back empty.
    std::string answer(std::span<const double> numbers);

private:
    const bmap::Map& map_;
    std::string agent_;
    std::optional<navigation::OpenResult> opened_;
    std::optional<navigation::Pathfinder> finder_;
};

}  // namespace bspc::cli
