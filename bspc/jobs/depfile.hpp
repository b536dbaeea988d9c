#pragma once

#include <set>

#include "jobs/job.hpp"

namespace bspc {

/// A file of dependencies, in the part of Make's syntax that Ninja and CMake read too. Make it before any source is
/// read, so that it can tell which were saved during the build.
class Depfile {
public:
    explicit Depfile(std::filesystem::path path) : path_(std::move(path)) {}

    void add(std::vector<std::filesystem::path> outputs, std::set<std::filesystem::path> inputs);

    /// Also sets the outputs' times, which build tools go by. Returns notes. Throws FileError.
    [[nodiscard]] decl::Diagnostics write(bool has_failed) const;

private:
    struct Rule {
        std::vector<std::filesystem::path> outputs;
        std::set<std::filesystem::path> inputs;
    };

    void set_times() const;

    std::filesystem::path path_;
    std::filesystem::file_time_type started_ = std::filesystem::file_time_type::clock::now();
    std::vector<Rule> rules_;
};

}  // namespace bspc
