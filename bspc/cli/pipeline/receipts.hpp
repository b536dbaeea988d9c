#pragma once

#include "bspc/cache.hpp"
#include "cli/pipeline/job.hpp"

namespace bspc::cli {

/// Stands for all that a job's outputs and messages depend on, other than the contents of its sources.
Hash key_of(const Job& job);

std::optional<Receipt> load_receipt(Cache& cache, const Job& job);
void store_receipt(Cache& cache, const Job& job, const Receipt& receipt);

/// Whether the sources and the outputs are as the receipt has them. The library is the game's.
bool is_current(const Receipt& receipt, const Job& job, const formats::GameFiles& game, const decl::Library& library);

/// The files and folders on disk of which one must change before the job could come out differently.
std::set<std::filesystem::path> inputs_of(const Job& job, const bmap::Provenance& provenance,
                                          const formats::GameFiles& game);

}  // namespace bspc::cli
