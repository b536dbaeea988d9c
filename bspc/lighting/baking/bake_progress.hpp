#pragma once

#include <algorithm>
#include <cstddef>
#include <exception>
#include <functional>
#include <mutex>
#include <stdexcept>

#include "base/parallel.hpp"

namespace bspc::baking {

/// The caller no longer wants the bake.
struct BakeStopped : std::exception {};

/// The bake cannot be done. The message says why.
struct CannotBake : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Runs a bake's long loops, and tells how far they have come.
class BakeProgress {
public:
    /// `report` is CompileOptions::on_baking, and must outlive this.
    explicit BakeProgress(const std::function<bool(double)>& report) : report_(report) {}

    /// Throws BakeStopped.
    void advance(double share) {
        if (report_) {
            const std::scoped_lock lock(mutex_);
            done_ = std::min(done_ + share, 1.0);
            if (!report_(done_)) {
                throw BakeStopped();
            }
        }
    }

    /// Calls `work` in parallel on each run of `run_length` items. Together they are that share of the bake.
    void for_each_run(double share, std::size_t count, std::size_t run_length,
                      const std::function<void(std::size_t, std::size_t)>& work) {
        const std::size_t runs = (count + run_length - 1) / run_length;
        for_each_index(runs, [&](std::size_t run) {
            work(run * run_length, std::min((run + 1) * run_length, count));
            advance(share / static_cast<double>(runs));
        });
    }

private:
    const std::function<bool(double)>& report_;
    std::mutex mutex_;
    double done_ = 0;
};

}  // namespace bspc::baking
