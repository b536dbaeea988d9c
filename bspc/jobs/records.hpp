#pragma once

#include "bspc/cache.hpp"
#include "jobs/job.hpp"

namespace bspc {

/// Stands for all that a job's outputs and messages depend on, other than the contents of its sources.
Hash key_of(const Job& job);

/// Of the names and contents of those that are on disk now.
Hash hash_of_pointfiles(const Job& job);

/// Of the paths at which the sources now lie, in archives or loose.
Hash hash_of_locations(const bmap::Provenance& provenance, const formats::GameFiles& game);

std::optional<CompileRecord> load_record(Cache& cache, const Job& job);
void store_record(Cache& cache, const Job& job, const CompileRecord& record);

/// Whether the sources and the outputs are as the record has them. The library is the game's.
bool is_current(const CompileRecord& record, const Job& job, const formats::GameFiles& game,
                const decl::Library& library);

/// The files and folders on disk of which one must change before the job could come out differently.
std::set<std::filesystem::path> inputs_of(const Job& job, const bmap::Provenance& provenance,
                                          const formats::GameFiles& game);

}  // namespace bspc
