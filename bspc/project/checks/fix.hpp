#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "formats/files.hpp"
#include "options/options.hpp"

namespace bspc {

struct FixOutcome {
    std::size_t faults = 0;
    std::size_t files = 0;
    /// The files that had something to mend, and could not be changed.
    std::vector<formats::FileError> failures;
};

/// Applies the certain fixes of the faults that check() would report, until there are none. Only the operands' own
/// files are changed, and none in an archive or behind a link that leads out of the game.
FixOutcome fix(const std::vector<options::Assignment>& given, std::span<const std::string> operands);

}  // namespace bspc
