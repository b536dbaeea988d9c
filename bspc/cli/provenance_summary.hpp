#pragma once

// What `bspc info` says of where a map came from, and whether it is stale.

#include <iosfwd>

#include "bspc/ledger.hpp"
#include "cli/bmap_operand.hpp"
#include "project/json.hpp"

namespace bspc::cli {

class ProvenanceSummary {
public:
    /// Compares the file with its game: the one that --game gives, or else the one that it lies in.
    ProvenanceSummary(const BmapOperand& file, Invocation& invocation);

    /// Adds `stale` and `provenance`.
    void add_to(Json& json) const;
    void print(std::ostream& out, bool lists_sources) const;

private:
    const BmapOperand& file_;
    /// Nothing where the sources are not to be found.
    std::optional<std::vector<Change>> changes_;
};

}  // namespace bspc::cli
