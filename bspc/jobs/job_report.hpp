#pragma once

// The JSON objects that --report writes.

#include "jobs/job.hpp"

namespace bspc {

std::string report_of_compile(const Job& job, const CompileResult& result, double seconds, const CompileRecord& record,
                              const formats::GameFiles& game);

std::string report_of_current(const Job& job, bool succeeded, const CompileRecord& record,
                              const formats::GameFiles& game);

/// For a map that could not be read, or whose outputs could not be written.
std::string report_of_failure(const Job& job);

}  // namespace bspc
