#pragma once

#include <filesystem>
#include <set>
#include <string>

#include "cli/pipeline/job.hpp"

namespace bspc::cli {

/// A file of dependencies, in the part of Make's syntax that Ninja and CMake read too.
class Depfile {
public:
    explicit Depfile(std::filesystem::path path) : path_(std::move(path)) {}

    void add(const Job& job, std::set<std::filesystem::path> inputs);

    /// Throws FileError.
    void write() const;

private:
    struct Rule {
        std::vector<std::filesystem::path> outputs;
        std::set<std::filesystem::path> inputs;
    };

    std::filesystem::path path_;
    std::vector<Rule> rules_;
};

}  // namespace bspc::cli
